// The moments that deserve a banner, found by comparing one state with the one before.

import { fitted } from "./fitted.js";
import { onNews } from "./live.js";
import { html, keyed, redraw } from "./page.js";
import { minutesAndSeconds } from "./situation.js";
import { SIDES } from "./teams.js";

/**
 * @typedef {{ kind: keyof SHOWN_MS, title: string, side?: Side | null, detail?: string,
 *   isTakenBack?: () => boolean }} Moment
 */

/** @type {WordsFor<Api.Ending>} */
const ENDINGS = { touchdown: "Touchdown", safety: "Safety", no_good: "No good", penalty: "Flag" };
/** @type {WordsFor<Api.Play>} */
const GOOD = { field_goal: "Field goal", extra_point: "Extra point", two_point: "Two points" };
const SHOWN_MS = { score: 5000, record: 6000, flag: 4500, other: 2500 };

/** The first is on show. @type {Moment[]} */
let queue = [];
let timer = 0;

onNews((state, previous) => {
  if (state.is_hub) return;
  const moments = momentsBetween(previous, state);
  const isOutdated = wentBack(previous, state) || state.game_id !== previous.game_id;
  const playIsOn = state.phase !== previous.phase && ["setup", "live"].includes(state.phase);
  if (moments.length || isOutdated || playIsOn) showInTurn(moments);
});

/** Shows each moment in turn, and is empty between them. */
export function momentBanner() {
  const moment = queue[0]?.isTakenBack?.() ? undefined : queue[0];
  const card =
    moment &&
    html`<div class="moment ${moment.kind}" data-side=${moment.side}><strong>${moment.title}</strong
      >${moment.detail && fitted("moment-detail", moment.detail)}</div>`;
  // A new element for each moment, so that its entrance is animated.
  return html`<div class="moments" role="status">${keyed(moment, card)}</div>`;
}

/** After those that are waiting. @param {Moment[]} moments */
export function showLater(moments) {
  if (queue.length) queue.push(...moments);
  else showInTurn(moments);
}

/** @param {State} previous @param {State} state */
export function momentsBetween(previous, state) {
  if (state.game_id !== previous.game_id || wentBack(previous, state)) return [];
  const moments = state.latest && isNewPlay(previous, state) ? ofThePlay(state.latest) : [];
  const side = SIDES.find((caller) => state.timeouts[caller] < previous.timeouts[caller]);
  if (side && state.clocks.timeout !== null) {
    moments.push({ kind: "other", title: "Time-out", side, detail: state.teams[side].name });
  }
  if (state.period > previous.period) moments.push({ kind: "other", title: state.words.period });
  if (state.clock_stopped_by === "warning" && previous.running.includes("game")) {
    const detail = `${minutesAndSeconds(state.clocks.game ?? 0)} to play`;
    moments.push({ kind: "other", title: "Warning", detail });
  }
  if (state.play_ends_half && !previous.play_ends_half) {
    moments.push({ kind: "other", title: "Last play", detail: state.words.period });
  }
  return moments;
}

/** @param {State} previous @param {State} state */
export function isNewPlay(previous, state) {
  return state.game_id === previous.game_id && wentBack(state, previous);
}

/** @param {State} previous @param {State} state */
function wentBack(previous, state) {
  return (state.latest?.number ?? 0) < (previous.latest?.number ?? 0);
}

/** @param {Api.LatestPlay} latest @returns {Moment[]} */
function ofThePlay({ ending, play, scorer, words }) {
  const title = ending === "good" ? GOOD[play] : ENDINGS[ending];
  const kind = scorer ? "score" : ending === "penalty" ? "flag" : "other";
  return title ? [{ kind, title, side: scorer, detail: words }] : [];
}

/** @param {Moment[]} moments */
function showInTurn(moments) {
  queue = moments;
  clearTimeout(timer);
  if (!queue.length) return;
  timer = setTimeout(() => {
    showInTurn(queue.slice(1));
    redraw();
  }, SHOWN_MS[queue[0].kind]);
}
