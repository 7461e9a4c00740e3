// The referee's controls: which team is weighed, who is next, and a weight typed in.

import { post, send } from "../common/api.js";
import { SIDES } from "../common/colors.js";
import { fill, h, setText, whenChanged } from "../common/dom.js";
import {
  button,
  Errand,
  gramsInput,
  labeled,
  lineForm,
  wholeNumberIn,
  wholeNumberInput,
} from "./forms.js";
import { figureName, readingWords, verdictTag } from "./words.js";

const FINAL = "This game is over. Weighing a team now begins the next game's weigh-in.";

export class Desk {
  #state;
  #version;
  #errand = new Errand();
  #sides = SIDES.map((side) => this.#sideButton(side));
  #note = h("p", { class: "muted" });
  #withdrawal = h("p", { class: "error withdrawal", role: "alert" });
  #resume = button("Resume the game", () => this.#do({ do: "resume" }), "primary");
  #next = h("p", { class: "turn-name" });
  #skip = button("Skip", () => this.#do({ do: "skip_figure", side: this.#side }), "quiet");
  #cancel = button("Cancel", () => this.#do({ do: "weigh_in", side: this.#side }), "quiet");
  #nextRow = turn("Next", this.#next, this.#skip, this.#cancel);
  #last = h("p", { class: "turn-name" });
  #drop = button("Drop", () => this.#do({ do: "drop_reading" }), "quiet");
  #lastRow = turn("Last", this.#last, this.#drop);
  #grams = gramsInput();
  #number = wholeNumberInput();
  #numberField = labeled("Number", this.#number);
  #typing = lineForm([labeled("Or type grams", this.#grams), this.#numberField], "Add", () =>
    this.#type(),
  );
  #zero = button("Zero the scale", () => this.#errand.run(() => post("/api/scale/zero")), "quiet");
  #end = button("End weigh-in", () => this.#do({ do: "end_weigh_in" }));

  element = h(
    "div",
    { class: "card desk" },
    h("div", { class: "sides", role: "group", "aria-label": "Team to weigh" }, this.#sides),
    this.#withdrawal,
    this.#note,
    this.#nextRow,
    this.#lastRow,
    this.#typing,
    this.#errand.element,
    h("div", { class: "row desk-foot" }, this.#zero, this.#end, this.#resume),
  );

  show(state) {
    const { side, next, last, withdrawal } = state.weigh_in;
    const isOver = state.phase === "final";
    this.#state = state;
    this.#version = state.version;
    for (const choice of this.#sides) {
      choice.setAttribute("aria-pressed", choice.dataset.side === side);
      setText(choice.lastChild, `Weigh ${state.teams[choice.dataset.side].name}`);
    }
    setText(this.#withdrawal, withdrawal ?? "");
    setText(this.#note, side ? "" : isOver ? FINAL : state.paused ? "The game is paused." : "");
    this.#resume.hidden = Boolean(side) || isOver || !state.paused;
    this.#typing.hidden = this.#end.hidden = !side;
    this.#zero.hidden = !state.scale.connected;
    this.#nextRow.hidden = !next;
    this.#numberField.hidden = Boolean(next);
    if (next) this.#showNext(next);
    this.#lastRow.hidden = !last;
    this.#drop.hidden = last?.side !== side;
    if (last) this.#showLast(last, state.teams[last.side].name);
  }

  get #side() {
    return this.#state.weigh_in.side;
  }

  #showNext(next) {
    const isAgain = next.entry !== null;
    setText(this.#next, figureName(next, "The same figure") + (isAgain ? ", again" : ""));
    this.#skip.hidden = isAgain;
    this.#cancel.hidden = !isAgain;
  }

  #showLast = whenChanged((last, team) => {
    fill(this.#last, `${figureName(last, team)}, ${readingWords(last)} `, verdictTag(last));
  });

  #sideButton(side) {
    const onclick = () => side !== this.#side && this.#do({ do: "weigh_in", side });
    const name = [h("span", { class: "swatch" }), h("span")];
    return h("button", { class: "button", "data-side": side, onclick }, name);
  }

  async #type() {
    const number = this.#numberField.hidden ? null : wholeNumberIn(this.#number);
    const command = { do: "type_weight", side: this.#side, grams: this.#grams.value, number };
    if (await this.#do(command)) this.#typing.reset();
    this.#grams.focus();
  }

  // "Next" and "last" mean the figures on show, so the box is told which version that is.
  #do(command) {
    return this.#errand.run(async () => {
      this.#version = (await send(command, { version: this.#version })).version;
    });
  }
}

function turn(when, ...content) {
  return h("div", { class: "turn" }, h("p", { class: "eyebrow" }, when), content);
}
