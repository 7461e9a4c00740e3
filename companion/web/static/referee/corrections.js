// Puts the score, the time-outs, the period or the ball right. Only what was changed is sent.

import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { SIDES } from "../common/teams.js";
import { openBottomSheet } from "./bottom-sheet.js";
import { button } from "./buttons.js";
import { sendOnce } from "./commands.js";
import { LENGTH, yardLine } from "./spots.js";

export function openCorrections() {
  const { teams } = state;
  const line = yardLine(state.line_of_scrimmage ?? 0);
  /** @param {"score" | "timeouts"} name @param {string} words */
  const perSide = (name, words) =>
    SIDES.map((side) =>
      stepper(`${teams[side].name} ${words}`, `${side}_${name}`, state[name][side], { side }),
    );
  const ballControls = [
    stepper("Down", "down", state.down, { min: 1, max: 4 }),
    stepper("Yards to go", "to_go", state.to_go, { min: 1, max: LENGTH - 1 }),
    teamChoice("In the half of", "half", line.half),
    stepper("Yard line", "yard", line.number || null, { min: 1, max: LENGTH / 2 }),
  ];
  // Made once, so that it keeps the values that the referee saw while the game goes on.
  const body = html`<div class="pairs">
      ${perSide("score", "score")}
      ${state.timeouts_per_half > 0 && perSide("timeouts", "time-outs")}
      ${stepper("Period", "period", state.period, { min: 1 })}
      ${state.plays_in_period !== null && stepper("Plays run", "plays_run", state.plays_run)}
    </div>
    <p class="muted">Changing these sets up a scrimmage down.</p>
    <div class="pairs">
      ${(state.spot !== null || state.possession === null) && ballControls}
      ${teamChoice("Ball", "possession", state.possession)}
    </div>`;
  openBottomSheet("Correct the game", () => body, { label: "Correct", send });
}

/** @param {Record<string, string>} fields @param {HTMLFormElement} form */
function send(fields, form) {
  const isChanged = (name = "") => fields[name] && fields[name] !== form[name].dataset.initial;
  const count = (name = "") => (isChanged(name) ? Number(fields[name]) : undefined);
  const perSide = (name = "") => {
    const [home, away] = SIDES.map((side) => count(`${side}_${name}`));
    return (home ?? away) === undefined ? undefined : { home, away };
  };
  const spot = fields.half === "home" ? Number(fields.yard) : LENGTH - Number(fields.yard);
  return sendOnce({
    do: "correct",
    score: perSide("score"),
    timeouts: perSide("timeouts"),
    period: count("period"),
    plays_run: count("plays_run"),
    down: count("down"),
    to_go: count("to_go"),
    possession: SIDES.find((side) => isChanged("possession") && side === fields.possession),
    spot: fields.yard && (isChanged("half") || isChanged("yard")) ? spot : undefined,
  });
}

/**
 * @param {string} label @param {string} name @param {number | null} initial
 * @param {{ min?: number, max?: number, side?: Side }} options
 */
function stepper(label, name, initial, { min = 0, max = 9999, side } = {}) {
  /** @param {string} sign @param {string} words @param {"stepUp" | "stepDown"} way */
  const step = (sign, words, way) =>
    button(sign, ({ currentTarget }) => currentTarget.form?.[name][way](), {
      spoken: `${label}: ${words}`,
    });
  return html`<div class="labeled" data-side=${side}>
    <span aria-hidden="true">${side && html`<i class="swatch"></i> `}${label}</span>
    <div class="stepper">
      ${step("−", "one less", "stepDown")}
      <input type="number" inputmode="numeric" name=${name} aria-label=${label} min=${min}
        max=${max} value=${initial} data-initial=${initial} ?required=${initial !== null}>
      ${step("+", "one more", "stepUp")}
    </div>
  </div>`;
}

/** @param {string} label @param {string} name @param {Side | null} initial */
function teamChoice(label, name, initial) {
  const options = SIDES.map(
    (side) =>
      html`<option value=${side} ?selected=${side === initial}>${state.teams[side].name}</option>`,
  );
  return html`<label class="labeled">
    <span>${label}</span>
    <select name=${name} data-initial=${initial}>
      ${initial === null && html`<option value="">Nobody's</option>`}${options}
    </select>
  </label>`;
}
