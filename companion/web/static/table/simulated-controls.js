// Carries presses and turns to the box's mock pins. They go over the live connection, in order and
// with no reply to wait for, so a slow answer cannot turn a tap into a hold.

import { isSignedIn, postWithoutSignIn, randomId, signIn } from "../common/api.js";
import { usesEvents } from "../common/feed.js";
import { connected, onConnection, reconnect, tell } from "../common/live.js";
import { redraw } from "../common/page.js";

/** @typedef {{ move: "button", button: string, pressed: boolean }
 *   | { move: "knob", steps: number, gap_seconds?: number }} Move */

const MOST_STEPS = 200;
const STILL_MS = 20; // after a move; the guard takes a much shorter contact for noise

/** The button that each finger or key holds down. @type {Map<string | number, string>} */
const held = new Map();
let hand = "";
let lastPost = Promise.resolve();

/** The query for a new connection. The box lets go of this hand's buttons when that ends. */
export function newHand() {
  hand = randomId();
  return { hand };
}

/** A button stays down for as long as any finger or key holds it. @param {string} button */
export function isDown(button) {
  return [...held.values()].includes(button);
}

/** @param {string} button @param {string | number} holder a key's code, or a pointer's id */
export function hold(button, holder) {
  if (held.get(holder) !== button) release(holder);
  if (isDown(button) || make({ move: "button", button, pressed: true })) held.set(holder, button);
  redraw();
}

/** Returns whether `holder` held anything. @param {string | number} holder */
export function release(holder) {
  const button = held.get(holder);
  if (!button) return false;
  held.delete(holder);
  if (!isDown(button)) make({ move: "button", button, pressed: false });
  redraw();
  return true;
}

/** @param {string} button */
export function tap(button) {
  hold(button, "tap");
  release("tap");
}

/** With the time between its clicks, a fast turn is a spin. @param {number} steps @param {number} [gapSeconds] */
export function turn(steps, gapSeconds) {
  const limited = Math.min(Math.max(steps, -MOST_STEPS), MOST_STEPS);
  if (steps) make({ move: "knob", steps: limited, gap_seconds: gapSeconds });
}

/** Says whether it was sent. It is never sent later, since that would move the board. @param {Move} move */
function make(move) {
  if (isSignedIn !== false) return usesEvents ? postInTurn(move) : tell(move);
  signIn(); // the box passes over the moves of a page that is not signed in
  return false;
}

/** With no WebSocket, each move waits for the one before, to keep their order. @param {Move} move */
function postInTurn(move) {
  if (!connected) return false;
  const madeBy = hand;
  lastPost = lastPost.then(async () => {
    if (madeBy !== hand) return;
    const posted =
      move.move === "knob"
        ? postWithoutSignIn("/api/sim/knob", { steps: move.steps })
        : postWithoutSignIn(
            "/api/sim/buttons/{name}",
            { pressed: move.pressed, hand },
            { name: move.button },
          );
    await posted.catch(reconnect); // which lets go of a button whose release was lost
    await new Promise((resolve) => setTimeout(resolve, STILL_MS));
  });
  return true;
}

function releaseAll() {
  for (const holder of held.keys()) release(holder);
}

onConnection(() => held.clear()); // the box lets go of whatever a lost connection held
addEventListener("signed-in", reconnect);
// A key that comes up in another window sends no event to this one.
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
