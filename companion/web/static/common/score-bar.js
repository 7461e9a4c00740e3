// Both teams, their scores and time-outs, and the period. It scales with its font size.

import { fitted } from "./fitted.js";
import { clock, state } from "./live.js";
import { html } from "./page.js";
import { minutesAndSeconds } from "./situation.js";

const MOST_PIPS = 5;
const BALL = html`<svg class="bar-ball" viewBox="-25 -15 50 30" role="img" aria-label="Has the ball">
  <path d="M-24 0Q0-28 24 0Q0 28-24 0Z"/><path class="laces" d="M-11 0H11M-6-5V5M0-5V5M6-5V5"/>
</svg>`;

/** @param {(side: Side) => View} logo */
export function scoreBar(logo = () => null) {
  return html`<section class="score-bar" aria-label="Score">
    ${team("home", logo("home"))}
    <div class="bar-middle">
      <span class="bar-period">${state.phase === "final" ? "Final" : state.words.period}</span>
      <span class="bar-progress ${state.play_ends_half && "last"}">${periodProgress()}</span>
    </div>
    ${team("away", logo("away"))}
  </section>`;
}

/** The game clock, "Play 7 of 12" or "Drive 1 of 2"; or nothing, between periods. */
function periodProgress() {
  const { phase, plays_run: run, plays_in_period: length } = state;
  const seconds = clock("game");
  if (seconds !== null) return minutesAndSeconds(seconds);
  if (state.play_ends_half) return "Last play";
  if (state.possession_in_round) return `Drive ${state.possession_in_round} of 2`;
  if (!length || phase === "final" || phase === "toss") return "";
  return `Play ${Math.min(run + 1, length)} of ${length}`;
}

/** @param {Side} side @param {View} logo */
function team(side, logo) {
  return html`<div class="bar-team" data-side=${side}>
    ${logo}
    <div class="bar-plate team-fill">
      ${fitted("bar-name", state.teams[side].name, logo ? { smallestUnbroken: 0.35 } : {})}
      <div class="bar-marks">
        ${state.phase !== "final" && state.timeouts_per_half > 0 && timeouts(state.timeouts[side])}
        ${(state.carrier ?? state.possession) === side && BALL}
        ${state.winner === side && html`<b>Winner</b>`}
      </div>
    </div>
    <span class="bar-score">${state.score[side]}</span>
  </div>`;
}

/** @param {number} left */
function timeouts(left) {
  const length = Math.max(left, state.timeouts_per_half);
  if (length > MOST_PIPS) return html`<b>Time-outs: ${left}</b>`;
  const pips = Array.from({ length }, (_, at) => html`<i class="${at >= left && "used"}"></i>`);
  return html`<span class="pips" role="img" aria-label="Time-outs left: ${left}">${pips}</span>`;
}
