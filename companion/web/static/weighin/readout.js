// The live weight, with its verdict in words and color.

import { connected, onState, state } from "../common/live.js";
import { html } from "../common/page.js";
import { figureName, grams, VERDICTS } from "./words.js";

/** @type {WordsFor<string>} */
const HEADLINES = { ready: "Ready", settling: "Settling" };
const CAN_BE_TYPED = "Or choose a team, and type its weights.";
// No verdict is left standing while the box is lost.
const LOST = { tone: "trouble", weight: null, headline: "No connection", sentences: [] };

/** The box's reply to the latest typed weight, until anything else happens. @type {State | null} */
let typed = null;

/** @param {State} reply */
export function showTypedVerdict(reply) {
  typed = reply.version >= state.version && reply.weigh_in.last?.typed ? reply : null;
}

onState(({ version, weigh_in: { status } }) => {
  if (!typed || version < typed.version) return;
  if (version > typed.version || status !== typed.weigh_in.status) typed = null;
});

export function readout() {
  const { tone, weight, headline, sentences } = connected ? reading() : LOST;
  const digits = weight === null ? "–.––" : grams(weight);
  const paragraphs = sentences.map(
    (words) => words && html`<p>${words.replace(/(\d) g\b/g, "$1\u00a0g")}</p>`,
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
  const { scale, weigh_in: station } = typed ?? state;
  const what = typed ? "Typed" : scale.simulated ? "Simulated scale" : "Scale";
  const side = (typed || station.on_pan) && station.last?.side;
  const team = side ? station.names[side] : station.team;
  return team ? `${what} · ${team}` : what;
}

function reading() {
  const { scale, weigh_in: station } = state;
  const last = typed?.weigh_in.last;
  if (last) return judged(last, [figureName(last, "")]);
  if (!scale.connected) {
    const headline = scale.port ? "Scale not connected" : "No scale";
    return { tone: "trouble", weight: null, headline, sentences: [scale.words, CAN_BE_TYPED] };
  }
  const sentences = [scaleTrouble(), station.words];
  if (station.on_pan && station.last) return judged(station.last, sentences);
  const headline = station.trouble ? "No verdict" : (HEADLINES[station.status] ?? "Lift off");
  return { tone: station.trouble ? "trouble" : "idle", weight: station.grams, headline, sentences };
}

/** @param {Api.WeighedFigure} figure @param {(string | null)[]} sentences */
function judged({ verdict, over, grams: weight }, sentences) {
  const headline = VERDICTS[verdict] + (over ? ` +${grams(over)} g` : "");
  return { tone: verdict, weight, headline, sentences };
}
