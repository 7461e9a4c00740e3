// Carries presses and turns to the box's mock pins, one at a time and in order.

import { postWithoutSignIn, randomId, signIn } from "../common/api.js";
import { connected, onConnection, reconnect } from "../common/live.js";
import { redraw } from "../common/page.js";

/** @typedef {{ button: string, pressed: boolean, at: number } | { steps: number }} Move */

const SHORTEST_PRESS_MS = 30; // the guard takes a much shorter one for noise
const STALE_MS = 1500;
const FAILURE_SHOWN_MS = 4000;
const MOST_STEPS = 200;

/** The button that each finger or key holds down. @type {Map<string | number, string>} */
const held = new Map();
/** When the box accepted each button's press. @type {Map<string, number>} */
const downSince = new Map();
/** @type {Move[]} */
let queue = [];
let isSending = false;
let connectionId = "";
let failure = { words: "", until: 0 };

/** Presses carry this id, so one that was delayed on its way cannot count on a later connection. */
export function newConnectionId() {
  connectionId = randomId();
  return connectionId;
}

/** Why a move did not arrive, for a few seconds afterwards. */
export function recentFailure() {
  return performance.now() < failure.until ? failure.words : null;
}

/** A button stays down for as long as any finger or key holds it. @param {string} button */
export function isDown(button) {
  return [...held.values()].includes(button);
}

/** @param {string} button @param {string | number} holder a key's code, or a pointer's id */
export function hold(button, holder) {
  if (held.get(holder) !== button) release(holder);
  if (!isDown(button)) enqueue({ button, pressed: true, at: performance.now() });
  held.set(holder, button);
  redraw();
}

/** Returns whether `holder` held anything. @param {string | number} holder */
export function release(holder) {
  const button = held.get(holder);
  if (!button) return false;
  held.delete(holder);
  if (!isDown(button)) enqueue({ button, pressed: false, at: performance.now() });
  redraw();
  return true;
}

/** @param {number} steps */
export function turn(steps) {
  const last = queue.at(-1);
  const isSameWay = last && "steps" in last && last.steps * steps > 0;
  if (isSameWay && Math.abs(last.steps + steps) <= MOST_STEPS) last.steps += steps;
  else enqueue({ steps });
}

/** @param {Move} move */
async function enqueue(move) {
  if (!connected) return;
  queue.push(move);
  if (isSending) return;
  isSending = true;
  for (let next = queue.shift(); next; next = queue.shift()) await sendMove(next).catch(fail);
  isSending = false;
}

/** It never signs in and tries again, since a late press would move the board. @param {Move} move */
async function sendMove(move) {
  if ("steps" in move) return postWithoutSignIn("/api/sim/knob", move);
  const { button: name, pressed, at } = move;
  const since = downSince.get(name);
  if (pressed) {
    if (performance.now() - at > STALE_MS) throw new Error("The box was too slow. Press again.");
    await postWithoutSignIn("/api/sim/buttons/{name}", { pressed, hand: connectionId }, { name });
    downSince.set(name, performance.now());
  } else if (since !== undefined) {
    const wait = since + SHORTEST_PRESS_MS - performance.now();
    downSince.delete(name);
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    await postWithoutSignIn("/api/sim/buttons/{name}", { pressed }, { name });
  }
}

/** @param {Error & { status?: number }} error */
function fail(error) {
  forgetAll();
  reconnect(); // the box releases whatever the old connection held
  if (error.status === 401) signIn().then(reconnect);
  else failure = { words: error.message, until: performance.now() + FAILURE_SHOWN_MS };
  redraw();
}

function forgetAll() {
  queue = [];
  downSince.clear();
  held.clear();
}

function releaseAll() {
  for (const holder of held.keys()) release(holder);
}

onConnection((isConnected) => isConnected || forgetAll());
// A key that comes up in another window sends no event to this one.
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
