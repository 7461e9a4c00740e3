// Sends the referee's taps to the box, so that each counts once, and says when one did not.

import { randomId, send } from "../../common/api.js";
import { onState, state } from "../../common/live.js";
import { redraw } from "../../common/page.js";

/** These mean the same however far the game has moved on. @type {Command["do"][]} */
const SENT_WITHOUT_VERSION = ["pause", "ready", "whistle", "new_game", "credit"];
const TIME_TO_READ_MS = 3000;

/** Whether the game's last change came from a tap on this page. */
export let madeLastChange = false;
/** Why a tap did not count, or "". */
export let message = "";

let saidAt = 0;
let lastSent = { key: "", id: "" };
let unanswered = 0;
let ownVersion = -1;
/** @type {Promise<unknown>} */
let creditsAnswered = Promise.resolve();
/** What this page's credits led to, by the version that each changed. @type {Map<number, State>} */
const afterCredit = new Map();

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

/**
 * The same command at the same version keeps its id, so it is obeyed once.
 * @param {Command} command @param {State} seen what the referee was looking at
 */
export function sendOnce(command, seen = state) {
  const key = JSON.stringify([command, seen.version]);
  if (key !== lastSent.key) lastSent = { key, id: randomId() };
  const { id } = lastSent;
  const needsVersion = !SENT_WITHOUT_VERSION.includes(command.do);
  return asOwn(needsVersion ? sendAfterCredits(command, seen, id) : send(command, { id }));
}

/** For a command that is whole, as a typed play's is. @type {typeof send} */
export const sendAsItIs = (command, options) => asOwn(send(command, options));

/** The reply to a command may come before the news of it. */
export function latestVersion() {
  return Math.max(state.version, ownVersion);
}

/** Notes that the change is this page's. @param {ReturnType<typeof send>} sent */
async function asOwn(sent) {
  say("");
  unanswered++;
  try {
    const reply = await sent;
    ownVersion = reply.version;
    return reply;
  } finally {
    unanswered--;
  }
}

/** Credits go one at a time, so that the last tap is the one that stands. @param {Api.Credit} command */
export function sendCredit(command) {
  const sent = creditsAnswered.then(async () => {
    const { version } = pastOwnCredits(state);
    const reply = await sendOnce(command);
    if (reply.version === version + 1) afterCredit.set(version, reply);
  });
  creditsAnswered = sent.catch(() => {});
  return sent;
}

/**
 * On a slow link, a name that is still on its way must not make the next tap stale.
 * @param {Command} command @param {State} seen @param {string} id
 */
async function sendAfterCredits(command, seen, id) {
  await creditsAnswered;
  const { version, passer } = pastOwnCredits(seen);
  const namesPasser = passer !== null && (command.do === "result" || command.do === "play");
  return send(namesPasser ? { ...command, passer } : command, { id, version });
}

/** @param {State} seen @returns {State} */
function pastOwnCredits(seen) {
  const later = afterCredit.get(seen.version);
  return later ? pastOwnCredits(later) : seen;
}
