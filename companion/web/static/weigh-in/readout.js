// The live weight, with its verdict in words and color.

import { fill, h, setText, whenChanged } from "../common/dom.js";
import { grams, VERDICTS, withCode } from "./words.js";

const HEADLINES = { ready: "Ready", settling: "Settling" };
const LOST = { tone: "trouble", weight: null, headline: "No connection", sentences: [] };

export class Readout {
  #source = h("p", { class: "eyebrow" });
  #weight = h("span");
  #headline = h("p", { class: "readout-verdict" });
  #words = h("div", { class: "readout-words" });

  element = h(
    "div",
    { class: "readout" },
    this.#source,
    h("p", { class: "readout-weight" }, this.#weight, h("small", {}, " g")),
    h("div", { role: "status" }, this.#headline, this.#words),
  );

  /** With null, the box is lost: no verdict is left standing. */
  show(state) {
    const { tone, weight, headline, sentences } = state ? reading(state) : LOST;
    this.element.dataset.tone = tone;
    setText(this.#source, state ? source(state) : "Scale");
    const digits = weight === null ? "–.––" : grams(weight);
    setText(this.#weight, digits);
    this.#weight.parentNode.toggleAttribute("data-long", digits.length > 5);
    setText(this.#headline, headline);
    this.#say(sentences);
  }

  #say = whenChanged((sentences) => {
    fill(
      this.#words,
      sentences.map((sentence) => h("p", {}, withCode(sentence.replace(/(\d) g\b/g, "$1\u00a0g")))),
    );
  });
}

/** What is wrong with the scale itself, if anything. */
export function scaleTrouble({ scale, weigh_in: station }) {
  return !scale.connected || scale.silent || station.status === "error" ? scale.words : null;
}

function source({ scale, teams, weigh_in: station }) {
  const what = scale.simulated ? "Simulated scale" : "Scale";
  const side = station.on_pan ? station.last.side : station.side;
  return side ? `${what} · ${teams[side].name}` : what;
}

function reading(state) {
  const { scale, weigh_in: station } = state;
  if (!scale.connected) {
    const headline = scale.port ? "Scale not connected" : "No scale";
    return { tone: "trouble", weight: null, headline, sentences: [scale.words] };
  }
  const sentences = [scaleTrouble(state), station.words].filter(Boolean);
  if (station.on_pan) {
    const { verdict, over, grams: weight } = station.last;
    const headline = VERDICTS[verdict] + (over ? ` +${grams(over)} g` : "");
    return { tone: verdict, weight, headline, sentences };
  }
  const headline = station.trouble ? "No verdict" : (HEADLINES[station.status] ?? "Lift off");
  return { tone: station.trouble ? "trouble" : "idle", weight: station.grams, headline, sentences };
}
