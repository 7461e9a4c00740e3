// Sends the referee's taps to the box, so that each counts once, and says when one did not.

import { randomId, send } from "../common/api.js";
import { onState, state } from "../common/live.js";
import { redraw } from "../common/page.js";

/** These mean the same however far the game has moved on. @type {Command["do"][]} */
const SENT_WITHOUT_VERSION = ["pause", "ready", "whistle", "new_game"];
const TIME_TO_READ_MS = 3000;

/** Whether the game's last change came from a tap on this page. */
export let madeLastChange = false;
/** Why a tap did not count, or "". */
export let message = "";

let saidAt = 0;
let lastSent = { key: "", id: "" };
let unanswered = 0;
let ownVersion = -1;

onState(({ version }, previous) => {
  if (!previous || version === previous.version) return;
  madeLastChange = unanswered > 0 || version === ownVersion;
  if (performance.now() - saidAt > TIME_TO_READ_MS) message = "";
});

/** Changes whenever something entered for the current play would no longer fit it. @param {State} state */
export function playKey({ game_id: game, latest, choosing, next, spot, awaiting, news }) {
  return JSON.stringify([game, latest?.number, choosing, next, spot, awaiting, news]);
}

/** @param {string} words */
export function say(words) {
  [message, saidAt] = [words, performance.now()];
  redraw();
}

/** Sends a command, and puts any failure on the page. @param {Command} command */
export function tap(command) {
  return sendOnce(command).catch((error) => say(error.message));
}

/** The same command at the same version keeps its id, so it is obeyed once. @param {Command} command */
export async function sendOnce(command) {
  const key = JSON.stringify([command, state.version]);
  if (key !== lastSent.key) lastSent = { key, id: randomId() };
  const version = SENT_WITHOUT_VERSION.includes(command.do) ? undefined : state.version;
  say("");
  unanswered++;
  try {
    ownVersion = (await send(command, { id: lastSent.id, version })).version;
  } finally {
    unanswered--;
  }
}
