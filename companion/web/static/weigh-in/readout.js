// The live weight, with its verdict in words and color.

import { connected, state } from "../common/live.js";
import { html } from "../common/page.js";
import { grams, VERDICTS, weighedName, withCode } from "./words.js";

/** @type {WordsFor<string>} */
const HEADLINES = { ready: "Ready", settling: "Settling" };
// No verdict is left standing while the box is lost.
const LOST = { tone: "trouble", weight: null, headline: "No connection", sentences: [] };

export function readout() {
  const { tone, weight, headline, sentences } = connected ? reading() : LOST;
  const digits = weight === null ? "–.––" : grams(weight);
  const paragraphs = sentences.map(
    (words) => words && html`<p>${withCode(words.replace(/(\d) g\b/g, "$1\u00a0g"))}</p>`,
  );
  return html`<div class="readout" data-tone=${tone}>
    <p class="eyebrow">${connected ? source() : "Scale"}</p>
    <p class="readout-weight" ?data-long=${digits.length > 5}
      ><span>${digits}</span><small> g</small></p>
    <div role="status">
      <p class="readout-verdict">${headline}</p>
      <div class="readout-words">${paragraphs}</div>
    </div>
  </div>`;
}

/** What is wrong with the scale itself, if anything. */
export function scaleTrouble() {
  const { scale, weigh_in: station } = state;
  return !scale.connected || scale.silent || station.status === "error" ? scale.words : null;
}

function source() {
  const { scale, weigh_in: station } = state;
  const what = scale.simulated ? "Simulated scale" : "Scale";
  const side = station.on_pan ? station.last?.side : station.side;
  return side ? `${what} · ${weighedName(side)}` : what;
}

function reading() {
  const { scale, weigh_in: station } = state;
  if (!scale.connected) {
    const headline = scale.port ? "Scale not connected" : "No scale";
    return { tone: "trouble", weight: null, headline, sentences: [scale.words] };
  }
  const sentences = [scaleTrouble(), station.words];
  if (station.on_pan && station.last) {
    const { verdict, over, grams: weight } = station.last;
    const headline = VERDICTS[verdict] + (over ? ` +${grams(over)} g` : "");
    return { tone: verdict, weight, headline, sentences };
  }
  const headline = station.trouble ? "No verdict" : (HEADLINES[station.status] ?? "Lift off");
  return { tone: station.trouble ? "trouble" : "idle", weight: station.grams, headline, sentences };
}
