// Weights, figures and verdicts as people read them. The box has done the judging.

import { html } from "../common/page.js";

export const VERDICTS = { pass: "Pass", fail: "Fail", exempt: "Exempt" };
const TONES = { pass: "good", fail: "bad", exempt: "accent" };

/** It rounds up, as the box does, so that a fail never looks legal. @param {string} decimal */
export function grams(decimal) {
  const [whole, fraction = ""] = decimal.split(".");
  if (fraction.length <= 3) return `${whole}.${fraction.padEnd(2, "0")}`;
  const milligrams = Number(whole + fraction.slice(0, 3)) + Number(/[1-9]/.test(fraction.slice(3)));
  return (milligrams / 1000).toFixed(3);
}

/** @param {Api.WeightLimit} limit */
export function limitWords(limit) {
  return `Limit ${grams(limit.grams)} g${limit.round_first ? ", after rounding to 0.1 g" : ""}`;
}

/** Such as "#12 Sam Ortiz". @param {Api.CalledFigure | Api.WeighedFigure} figure @param {string} nameless */
export function figureName({ number, name, position }, nameless) {
  return [number && `#${number}`, name].filter(Boolean).join(" ") || position || nameless;
}

/** @param {Api.EarlierWeight | Api.WeighedFigure} reading */
export function readingWords(reading) {
  const dropped = "dropped" in reading && reading.dropped;
  const { typed, challenge, withdrawn } = reading;
  const marks = [
    typed && "typed",
    challenge && "challenge",
    dropped && "dropped",
    withdrawn && "withdrawn",
  ];
  const said = marks.filter(Boolean).join(", ");
  return `${grams(reading.grams)} g${said && ` (${said})`}`;
}

/** @param {Api.WeighedFigure} figure */
export function verdictTag({ verdict }) {
  return html`<span class="tag ${TONES[verdict]}">${VERDICTS[verdict]}</span>`;
}

/** @param {string} words */
export function capitalized(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
