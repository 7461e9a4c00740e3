// A spot inside a play, as people say it: whose half it is in, and the yard line.

import { html } from "./page.js";
import { SIDES } from "./teams.js";

export const SPOT_TITLES = { caught_at: "Caught at", lost_at: "Fumbled at" };

/** Such as "Lions 40". @param {number} spot @param {Teams} teams */
export function spotWords(spot, teams) {
  return spot === 50 ? "midfield" : `${teams[halfOf(spot)].name} ${yardLine(spot) || "end zone"}`;
}

/** Read them with `spotIn`. @param {Api.SpotChoice} choice @param {Teams} teams */
export function spotInputs({ name, given, assumed }, teams) {
  const half = halfOf(given ?? assumed ?? 0);
  const options = SIDES.map(
    (side) => html`<option value=${side} .selected=${side === half}>${teams[side].name}</option>`,
  );
  return html`<select aria-label="${SPOT_TITLES[name]}: whose half">${options}</select>
    <input type="number" inputmode="numeric" min="0" max="50" autocomplete="off"
      aria-label="${SPOT_TITLES[name]}: yard line" title="0 is the end zone"
      placeholder=${assumed === null ? "Yard" : `${yardLine(assumed)}?`}
      .value=${given === null ? "" : String(yardLine(given))}>`;
}

/** Null if it is empty, and undefined if it is no yard line. @param {Element} inputs their parent */
export function spotIn(inputs) {
  const [half, line] = [inputs.querySelector("select"), inputs.querySelector("input")];
  if (!line?.reportValidity()) return undefined;
  if (line.value === "") return null;
  return half?.value === "home" ? line.valueAsNumber : 100 - line.valueAsNumber;
}

/** @param {number} spot @returns {Side} */
function halfOf(spot) {
  return spot > 50 ? "away" : "home";
}

/** @param {number} spot */
export function yardLine(spot) {
  return Math.min(spot, 100 - spot);
}
