// The new-game form's two teams: a saved one or a new name, each with its color.

import { state } from "../../common/live.js";
import { controlled, html, redraw } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";

const SIDE_NAMES = { home: "Home", away: "Away" };
const NO_COLOR = "#202b41";

export class TeamEntries {
  #saved;
  #names = { home: "", away: "" };
  /** The colors that the person has picked. The box chooses the rest. @type {WordsFor<Side>} */
  #picked = {};
  /** The game's colors, for as long as they and its teams are to stay. @type {WordsFor<Side>} */
  #kept = {};

  /** @param {Api.ListedTeam[]} saved @param {boolean} keepsColors */
  constructor(saved, keepsColors) {
    this.#saved = saved;
    for (const side of SIDES) {
      const { name, color } = state.teams[side];
      // Left empty, a team takes the name that its game gives it.
      this.#names[side] = name === SIDE_NAMES[side] ? "" : name;
      if (keepsColors) this.#kept[side] = color;
    }
  }

  /** As `new_game` takes them. */
  fields() {
    const [home, away] = SIDES.map((side) => this.#names[side].trim());
    return { home, away, home_color: this.#color("home"), away_color: this.#color("away") };
  }

  /** The colors come last, so that Tab goes from one name straight to the other. */
  view() {
    return html`<div class="team-entries">
        ${SIDES.map((side) => this.#entry(side))}${SIDES.map((side) => this.#colorEntry(side))}
      </div>
      <datalist id="saved-teams">${this.#options()}</datalist>`;
  }

  /** @param {Side} side */
  #entry(side) {
    const label = SIDE_NAMES[side];
    const rename = (/** @type {On<HTMLInputElement | HTMLSelectElement>} */ event) => {
      [this.#names[side], this.#kept] = [event.currentTarget.value, {}];
      redraw();
    };
    const choose = (/** @type {On<HTMLSelectElement>} */ event) => {
      rename(event);
      if (this.#team(side)?.color) this.#picked[side] = undefined;
      redraw();
    };
    // A phone's own suggestions list only the names that match what is already typed.
    const list = html`<span class="saved-teams">
      <select aria-label="Saved teams, for ${side}" tabindex="-1" @change=${choose}
        .value=${controlled(this.#team(side)?.name ?? "")}>
        <option value="" disabled>Saved teams</option>${this.#options()}
      </select>
    </span>`;
    return html`<div class="team-entry">
      <label class="labeled">${label} team
        <input name=${side} .value=${controlled(this.#names[side])} @input=${rename}
          list="saved-teams" data-label="${label} team" autocomplete="off">
      </label>
      ${this.#saved.length > 0 && list}
    </div>`;
  }

  /** @param {Side} side */
  #colorEntry(side) {
    const color = this.#color(side) ?? this.#team(side)?.color;
    const pick = (/** @type {On<HTMLInputElement>} */ event) => {
      this.#picked[side] = event.currentTarget.value;
      redraw();
    };
    return html`<span class="team-color ${!color && "automatic"}">
      <input type="color" .value=${controlled(color ?? NO_COLOR)} @input=${pick}
        aria-label="${SIDE_NAMES[side]} color">
    </span>`;
  }

  #options() {
    return this.#saved.map(({ name }) => html`<option value=${name}>${name}</option>`);
  }

  /** @param {Side} side */
  #color(side) {
    return this.#picked[side] ?? this.#kept[side];
  }

  /** Only for what the form shows: it is the box that finds a name's team. @param {Side} side */
  #team(side) {
    const typed = this.#names[side].trim().toLowerCase();
    return this.#saved.find(({ name }) => name.toLowerCase() === typed);
  }
}
