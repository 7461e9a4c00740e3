// A list of stages to edit, each with its format, its options and its rules.

import { labeled } from "../../common/forms.js";
import { html, repeat } from "../../common/page.js";
import { check, number, select } from "./fields.js";

/** @typedef {Api.CompetitionPlan["stages"][number]} Stage */
/** @typedef {Record<string, any>} Options a stage, whatever its format */
/** @typedef {{ field: (name: string, value: any) => View, read: (text: string) => unknown }} Option */

const MOST_STAGES = 8;
const USUAL_STEPS = ["head_to_head", "point_difference", "points_scored"];

/** Each option of a stage, as a field and as it is read back. @type {Record<string, Option>} */
export const OPTIONS = {
  times: count("Times that each pair meets", 1, 100),
  rounds: count("Rounds, if it stops early", null),
  within: choice("Who meets", [
    ["all", "Everybody"],
    ["conference", "Those of one conference"],
    ["division", "Those of one pool or division"],
  ]),
  points: choice("Rank by", [
    [null, "Share of games won"],
    [{ win: 3, tie: 1, loss: 0 }, "Points: 3 for a win, 1 for a tie"],
    [{ win: 2, tie: 1, loss: 0 }, "Points: 2 for a win, 1 for a tie"],
    [{ win: 3, tie: 2, loss: 1 }, "Points: 3 for a win, 2 for a tie, 1 for a loss"],
  ]),
  tie_breakers: choice("Break ties by", [
    [USUAL_STEPS, "Head-to-head, point difference, points scored"],
    [[...USUAL_STEPS, "total_yards"], "The same, and then total yards"],
    ["nfl", "The professional ladder"],
  ]),
  teams: count("Teams that qualify, if not all", null),
  per_division: flag("That many from each pool or division"),
  per_conference: flag("That many qualify from each conference"),
  reseed: flag("Reseed: the best left meets the worst"),
  third_place: flag("A game for third place"),
  consolation: choice("A consolation bracket", [
    [null, "None"],
    ["early_losers", "For those who lose early"],
    ["non_qualifiers", "For those who do not qualify"],
  ]),
};
const RANKING = ["points", "tie_breakers"];
/** Each format's words, and its options. @type {Record<string, [string, string[]]>} */
const FORMATS = {
  round_robin: ["A round robin", ["times", "within", "rounds", ...RANKING]],
  listed: ["A schedule of my own", RANKING],
  open: ["An open league", RANKING],
  single_elimination: [
    "A bracket: one loss and out",
    ["teams", "per_division", "per_conference", "reseed", "third_place", "consolation"],
  ],
  double_elimination: ["A bracket: two losses and out", ["teams", "per_division"]],
};

/** With only the options that its format has. @param {Options} stage @returns {Stage} */
export function withItsOptions(stage) {
  const keys = ["format", "name", "rules", ...FORMATS[stage.format][1]];
  return /** @type {Stage} */ (Object.fromEntries(keys.map((key) => [key, stage[key]])));
}

export class StageEditor {
  /** @type {Options[]} */
  #stages;
  #opened = 0;
  #closed = 0;

  /** The first `opened` cannot be removed, and the first `closed` keep their formats. @param {Stage[]} stages */
  constructor(stages, { opened = 0, closed = 0 } = {}) {
    [this.#stages, this.#opened, this.#closed] = [structuredClone(stages), opened, closed];
  }

  get stages() {
    return this.#stages.map(withItsOptions);
  }

  /** It must stand in a form, which hears of every change as an `input`. @param {string[]} ruleSets */
  view(ruleSets) {
    const stages = this.#stages;
    const last = stages[stages.length - 1];
    const endsInABracket = FORMATS[last.format][1].includes("teams");
    const add = () => {
      if (endsInABracket) stages.splice(-1, 0, { format: "round_robin" });
      else stages.push({ format: "single_elimination" });
    };
    const mayAdd =
      stages.length < MOST_STAGES && !(endsInABracket && stages.length <= this.#opened);
    const cards = repeat(
      stages,
      (stage) => stage,
      (stage) => this.#card(stage, stages.indexOf(stage), ruleSets),
    );
    return html`<div class="stack stage-editor">
      ${cards}
      ${mayAdd && editButton(endsInABracket ? "Add a stage before the bracket" : "Add a stage", add)}
    </div>`;
  }

  /** @param {Options} stage @param {number} at @param {string[]} ruleSets */
  #card(stage, at, ruleSets) {
    const prefix = `stage-${at}-`;
    const typed = (/** @type {Event} */ { target }) => {
      const { name, value, type, checked } = /** @type {HTMLInputElement} */ (target);
      const [key, text] = [name.slice(prefix.length), type === "checkbox" && !checked ? "" : value];
      if (name) stage[key] = key in OPTIONS ? OPTIONS[key].read(text) : text || null;
    };
    const formats = Object.entries(FORMATS).map(([format, [words]]) => [format, words]);
    const rules = [["", "The competition's"], ...ruleSets.map((each) => [each])];
    const options = repeat(
      FORMATS[stage.format][1],
      (key) => key,
      (key) => OPTIONS[key].field(prefix + key, stage[key]),
    );
    const mayRemove = at >= this.#opened && this.#stages.length > 1;
    return html`<fieldset class="card" aria-label="Stage ${at + 1}" @input=${typed}>
      <div class="part-head">
        <b>Stage ${at + 1}</b>
        ${mayRemove && editButton("Remove", () => this.#stages.splice(at, 1))}
      </div>
      <div class="cards">
        ${labeled("Its name, if you like", html`<input name="${prefix}name" value=${stage.name} maxlength="40">`)}
        ${select("Its rules", `${prefix}rules`, rules, stage.rules ?? "")}
        ${at >= this.#closed && [select("Format", `${prefix}format`, formats, stage.format), options]}
      </div>
    </fieldset>`;
  }
}

/** @param {string} words @param {() => unknown} change */
function editButton(words, change) {
  const click = (/** @type {On<HTMLButtonElement>} */ { currentTarget: { form } }) => {
    change();
    form?.dispatchEvent(new Event("input"));
  };
  return html`<button class="button quiet" type="button" @click=${click}>${words}</button>`;
}

/** @param {string} label @param {number | null} usual @returns {Option} */
function count(label, usual, most = 256) {
  return {
    field: (name, value) => number(label, name, value ?? usual, { most, isOptional: !usual }),
    read: (text) => (text ? Number(text) : usual),
  };
}

/** @param {string} label @returns {Option} */
function flag(label) {
  return { field: (name, value) => check(label, name, value), read: Boolean };
}

/** A value that was set through the API, and is none of these, is a choice too. @param {string} label @param {[unknown, string][]} choices @returns {Option} */
function choice(label, choices) {
  const options = choices.map(([value, words]) => [JSON.stringify(value), words]);
  const field = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    const chosen = JSON.stringify(value ?? choices[0][0]);
    const own = options.some(([each]) => each === chosen) ? [] : [[chosen, "As it was set up"]];
    return select(label, name, [...options, ...own], chosen);
  };
  return { field, read: JSON.parse };
}
