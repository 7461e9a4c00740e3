// Weights, figures and verdicts as people read them. The box has done the judging.

import { h } from "../common/dom.js";

export const VERDICTS = { pass: "Pass", fail: "Fail", exempt: "Exempt" };
const TONES = { pass: "good", fail: "bad", exempt: "accent" };

/** Two or three decimals. It rounds up, as the box does, so that a fail never looks legal. */
export function grams(decimal) {
  const [whole, fraction = ""] = decimal.split(".");
  if (fraction.length <= 3) return `${whole}.${fraction.padEnd(2, "0")}`;
  const milligrams = Number(whole + fraction.slice(0, 3)) + /[1-9]/.test(fraction.slice(3));
  return (milligrams / 1000).toFixed(3);
}

export function limitWords(limit) {
  return `Limit ${grams(limit.grams)} g${limit.round_first ? ", after rounding to 0.1 g" : ""}`;
}

/** Such as "#12 Sam Ortiz". */
export function figureName({ number, name, position }, nameless) {
  return [number !== null && `#${number}`, name].filter(Boolean).join(" ") || position || nameless;
}

export function readingWords(reading) {
  const marks = ["typed", "dropped", "withdrawn"].filter((mark) => reading[mark]).join(", ");
  return `${grams(reading.grams)} g${marks && ` (${marks})`}`;
}

export function verdictTag({ verdict }) {
  return h("span", { class: `tag ${TONES[verdict]}` }, VERDICTS[verdict]);
}

export function capitalized(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The box puts a command to type between backticks. */
export function withCode(words) {
  return words.split("`").map((piece, at) => (at % 2 ? h("code", {}, piece) : piece));
}
