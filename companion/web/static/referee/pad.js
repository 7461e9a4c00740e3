// The buttons under the thumb. Each kind of offer has its own row, so that nothing moves about:
// calls and events at the top, then the next step or one button a team, then the play's answer.

import { SIDES } from "../common/colors.js";
import { h } from "../common/dom.js";
import { Field } from "../common/field.js";
import { button, offerButton } from "./buttons.js";
import { chartPad, formulaPad } from "./down-pads.js";
import { openNewGame } from "./new-game.js";
import { momentOf } from "./remote.js";
import { keepingFocus, Slot } from "./slot.js";
import { spotPad } from "./spot-pad.js";
import { spotName } from "./spots.js";
import { tiles } from "./tiles.js";

const ROWS = 4;
const FIELD_DEPTHS = { narrow: 36, wide: 22 };
const OVERTAKEN = "Someone else moved the game on, so your entry was dropped.";

export class Pad {
  element;
  fields;

  #remote;
  #fields;
  #slots;
  #moment;
  /** What has been entered for this play: label (of the chosen offer), spot, holder, and so on. */
  #draft = {};

  constructor(remote) {
    this.#remote = remote;
    const names = ["extras", "step", ...SIDES, "answers"];
    this.#slots = Object.fromEntries(names.map((name) => [name, new Slot(remote, name)]));
    const slots = Object.values(this.#slots).map((slot) => slot.element);
    this.element = h("section", { class: "pad", "aria-label": "This play" }, slots);
    this.#fields = Object.entries(FIELD_DEPTHS).map(([shape, depth]) => {
      const field = new Field({ depth, onPick: (spot) => this.#pick(spot) });
      field.element.classList.add(shape);
      return field;
    });
    const drawings = this.#fields.map((field) => field.element);
    this.fields = h("div", { class: "fields" }, drawings);
    remote.onState((state) => this.#follow(state));
  }

  get #hasSpot() {
    return Number.isInteger(this.#draft.spot);
  }

  #follow(state) {
    if (momentOf(state) !== this.#moment) {
      const entered = this.#hasSpot || this.#draft.formula;
      if (entered && !this.#remote.madeLastChange) this.#remote.say(OVERTAKEN);
      [this.#moment, this.#draft] = [momentOf(state), {}];
    }
    for (const field of this.#fields) field.show(state);
    this.#draw();
  }

  /** Touching the field chooses an offer that takes a spot, if there is one. */
  #pick(spot) {
    const { answers } = sorted(this.#remote.state);
    const offer = [this.#chosen(answers), ...answers].find((each) => each?.spot !== undefined);
    this.#change(offer ? { label: offer.label, spot, middle: spot } : {});
  }

  #change(changes) {
    Object.assign(this.#draft, changes);
    this.#draw();
  }

  #chosen(answers) {
    const likeliest = answers[0]?.spot === undefined ? undefined : answers[0];
    return answers.find((offer) => offer.label === this.#draft.label) ?? likeliest;
  }

  #draw() {
    const { state } = this.#remote;
    const rows = sorted(state);
    const offer = this.#chosen(rows.answers);
    const spot = offer?.spot === undefined ? null : (this.#draft.spot ?? offer.spot);
    for (const field of this.#fields) {
      field.pick(spot, spot === null ? "" : spotName(spot, state.teams));
      field.element.setAttribute("aria-disabled", !rows.answers.some((each) => "spot" in each));
    }
    keepingFocus(this.element, () => {
      const leads = this.#hasSpot || !state.offers.some(isStep);
      this.#drawExtras(state, offer?.asks ? [] : rows.extras);
      this.#drawSteps(state, rows, !leads);
      this.#drawAnswers(state, rows, offer, leads);
    });
  }

  #drawExtras(state, extras) {
    const remote = this.#remote;
    const atTheToss = state.phase === "toss" && !state.choosing && !state.latest;
    this.#slots.extras.show({ meaning: [extras, atTheToss, this.#moment] }, () => [
      extras.map((offer) => offerButton(remote, offer)),
      atTheToss && button("Change teams or rules", () => openNewGame(remote)),
    ]);
  }

  #drawSteps(state, rows, leads) {
    const remote = this.#remote;
    this.#slots.step.show({ meaning: rows.step, look: leads }, () =>
      rows.step ? offerButton(remote, rows.step, { kind: leads && "primary" }) : [],
    );
    for (const side of SIDES) {
      const offer = rows[side];
      const kind = offer?.group === "flag" ? "flag" : "sided";
      const marks = { kind, fitted: true, "data-side": side };
      const done = !offer && doneWords(state, side);
      this.#slots[side].show({ meaning: [offer, done] }, () => [
        offer && offerButton(remote, offer, marks),
        done && button(done, null, { ...marks, disabled: true }),
      ]);
    }
  }

  #drawAnswers(state, rows, offer, leads) {
    const [remote, draft, { answers }] = [this.#remote, this.#draft, rows];
    const change = (changes) => this.#change(changes);
    const entry = { remote, state, offer, answers, draft, change, leads };
    const { formula: _, ...drawn } = draft; // redrawing would take the cursor from the formula
    // A time-out's button lies over these, so its sheet must not let a double tap through.
    // Without ball tracking, only the version tells one flip from its like.
    const meaning = [this.#moment, answers, state.timeouts, state.awaiting && state.version];
    this.#slots.answers.show({ meaning, look: [drawn, leads, state.teams] }, () => {
      if (state.phase === "final") {
        return button("New game", () => openNewGame(remote), { kind: "primary tile" });
      }
      if (!offer) return tiles(entry);
      if (offer.asks) return offer.asks.includes("formula") ? formulaPad(entry) : chartPad(entry);
      return spotPad(entry);
    });
    this.element.style.setProperty("--answer-rows", answerRows(state, rows, offer));
  }
}

/** The offers that belong on the pad, by row. Other flags and the time-outs have their sheets. */
function sorted(state) {
  const rows = { extras: [], answers: [] };
  for (const offer of state.offers) {
    const { group, command } = offer;
    if (state.phase === "toss" || group === "result" || group === "play") rows.answers.push(offer);
    else if (group === "flag") {
      const isDue = command.foul === "delay_of_game" && state.late.includes(command.side);
      if (isDue) rows[command.side] = offer;
    } else if (group === "clock") {
      if (command.do === "start_clocks") rows.extras.unshift(offer);
    } else if (command.side) rows[command.side] = offer;
    else if (group === "step") rows.step = offer;
    else if (offer.spot === undefined) rows.extras.push(offer); // the spot pad can swap the ball
  }
  return rows;
}

function isStep(offer) {
  return offer.group === "step";
}

/** Keeps a team's place in its row once its button has been used. */
function doneWords(state, side) {
  const { name } = state.teams[side];
  if (state.phase === "setup") return `${name} are set`;
  return state.carrier === side && !state.awaiting && `${name} have the ball`;
}

function answerRows(state, rows, offer) {
  if (offer?.asks || state.awaiting) return ROWS;
  const hasSteps = rows.step || rows.home || rows.away;
  const isSlide = offer?.command.do === "slide";
  return !hasSteps && (isSlide || (!offer && rows.answers.length > 4)) ? ROWS - 1 : ROWS - 2;
}
