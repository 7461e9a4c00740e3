// Says what a play was, who made it and where. Each choice is sent at once, since the box's
// answer decides what else there is to say.

import { BoxError, get, post } from "../../common/api.js";
import { button, labeled, openDialog, submitTo } from "../../common/forms.js";
import { html, redraw, repeat } from "../../common/page.js";
import { playerLabel } from "../../common/players.js";
import { SPOT_TITLES, spotIn, spotInputs, spotWords } from "../../common/spot-entry.js";

/** @typedef {"kind" | Api.Role | Api.SpotName} Field */

const PLAY = "/api/games/{id}/plays/{play}";
const KINDS = {
  run: "Run",
  pass: "Completed pass",
  incomplete: "Incomplete pass",
  interception: "Interception",
};
const REPLACED = "This play was changed elsewhere, so that was not saved. Here it is as it stands.";

const isOfFumble = (/** @type {Api.Role} */ role) => role === "fumbler" || role === "recoverer";

/** One play as the box has it, and the choices that are on their way there. */
class Amendments {
  /** @type {Api.PlayCredit | null} */
  credit = null;
  /** @type {Map<Field, string>} */
  pending = new Map();
  error = "";
  /** Whether the person has asked to add a fumble that the box does not know of. */
  addsFumble = false;

  #address;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {number} id @param {number} play */
  constructor(id, play) {
    this.#address = { id, play };
    this.#inTurn(() => this.#read());
  }

  /** An empty `value` clears the field. @param {Field} field @param {string} value */
  choose(field, value) {
    this.pending.set(field, value);
    this.error = "";
    redraw();
    return this.#inTurn(async () => {
      try {
        await this.#send(field, value);
      } finally {
        if (this.pending.get(field) === value) this.pending.delete(field);
      }
    });
  }

  /** Waits for every choice, and says whether none failed meanwhile. */
  async settled() {
    const before = this.error;
    await this.#queue;
    return this.error === before;
  }

  /** @param {Field} field @param {string} value */
  async #send(field, value) {
    // At the table, an undo can give this number to another play.
    const shown = this.credit?.words;
    const { words, kind, roles, spots } = await this.#read();
    if (words !== shown) throw new BoxError(REPLACED, "stale");
    const spot = spots.find(({ name }) => name === field);
    const named = roles.find(({ role }) => role === field)?.named;
    if (value === String((field === "kind" ? kind : spot ? spot.given : named) ?? "")) return;
    const sent = value === "" ? null : field in SPOT_TITLES ? Number(value) : value;
    await post(PLAY, { [field]: sent }, this.#address);
    await this.#read();
  }

  async #read() {
    this.credit = await get(PLAY, this.#address);
    return this.credit;
  }

  /** @param {() => Promise<unknown>} task */
  #inTurn(task) {
    this.#queue = this.#queue
      .then(task)
      .catch((error) => {
        if (!(error instanceof BoxError)) throw error;
        this.error = error.message;
      })
      .finally(redraw);
    return this.#queue;
  }
}

/** What a play's yards had to assume, for its line. @param {Api.PlayLine} play */
export function missingSpots({ missing = [] }) {
  const what = missing.map((name) => (name === "caught_at" ? "caught" : "fumbled")).join(" and ");
  return what && html` <span class="muted missing-spots">* Not known: where it was ${what}.</span>`;
}

/** @param {Api.GameDetail} game @param {number} number @param {() => unknown} refresh */
export function openPlay(game, number, refresh) {
  const play = new Amendments(game.id, number);
  const finish = async (/** @type {On<HTMLButtonElement>} */ { currentTarget: { form } }) => {
    if (form?.reportValidity() && (await play.settled())) dialog.close();
  };
  const dialog = openDialog(
    "Amend a play",
    () => html`<form class="stack amending" @submit=${submitTo(() => {})}>
      <h2 tabindex="-1" autofocus>Amend a play</h2>
      ${play.credit && choices(play, play.credit, game.teams)}
      <p class="error" role="alert">${play.error}</p>
      <div class="masthead">
        <p class="muted">${play.pending.size ? "Saving…" : "Each choice is saved at once."}</p>
        <button class="button primary" type="button" @click=${finish}>Done</button>
      </div>
    </form>`,
  );
  dialog.addEventListener("close", refresh);
}

/** @param {Amendments} play @param {Api.PlayCredit} credit @param {Teams} teams */
function choices(play, { words, kind, kinds, roles, spots, has_fumble: hasFumble }, teams) {
  // While the kind is not known, naming a runner or a receiver settles it.
  const main = roles.filter(({ role, counts }) => counts || (kind === null && !isOfFumble(role)));
  // It stays open once it has been, so that clearing a field does not take that away.
  play.addsFumble ||= hasFumble;
  const couldFumble = roles.some(({ role }) => role === "fumbler");
  const showsFumble = couldFumble && play.addsFumble;
  const asked = main.filter(({ role }) => !(showsFumble && isOfFumble(role)));
  const addFumble = () => {
    play.addsFumble = true;
    redraw();
  };
  const entries = (/** @type {Api.RoleChoice[]} */ some) =>
    repeat(
      some,
      ({ role }) => role,
      (role) => roleEntry(play, role, teams),
    );
  const spot = (/** @type {Api.SpotName} */ wanted) =>
    spots.filter(({ name }) => name === wanted).map((each) => spotEntry(play, each, teams));
  const options = kinds.map((each) => ({ value: each, words: KINDS[each] }));
  return html`<p role="status"><b>${words}</b></p>
    ${kinds.length > 0 && labeled("Kind of play", picker(play, "kind", kind, "Not known", options))}
    ${spot("caught_at")}
    ${entries(asked)}
    ${showsFumble && [spot("lost_at"), entries(roles.filter(({ role }) => isOfFumble(role)))]}
    ${couldFumble && !showsFumble && button("Add a fumble", addFumble, "quiet")}
    ${!asked.length && html`<p class="muted">This play counts for no player.</p>`}`;
}

/** @param {Amendments} play @param {Api.SpotChoice} choice @param {Teams} teams */
function spotEntry(play, choice, teams) {
  const changed = (/** @type {On<HTMLElement>} */ { currentTarget }) => {
    const spot = spotIn(currentTarget);
    if (spot !== undefined) play.choose(choice.name, String(spot ?? ""));
  };
  const assumed = choice.assumed !== null && `, assumed to be ${spotWords(choice.assumed, teams)}`;
  return html`<div class="labeled">
    <span>${SPOT_TITLES[choice.name]}${assumed}</span>
    <div class="role-entry" @change=${changed}>${spotInputs(choice, teams)}</div>
  </div>`;
}

/** @param {Amendments} play @param {Api.RoleChoice} choice @param {Teams} teams */
function roleEntry(play, { role, side, named, counts, candidates }, teams) {
  const nobody = role === "fumbler" && !counts ? "The ball carrier" : "Nobody named";
  const title = role[0].toUpperCase() + role.slice(1);
  const options = candidates.map((each) => ({ value: each.number, words: playerLabel(each) }));
  const typed = (/** @type {On<HTMLInputElement>} */ { currentTarget: input }) => {
    if (!input.value || !input.reportValidity()) return;
    play.choose(role, input.value);
    input.value = "";
  };
  return html`<div class="role-entry">
    ${labeled(`${title}, ${teams[side].name}`, picker(play, role, named, nobody, options))}
    ${labeled(
      "Number",
      html`<input aria-label="${title}’s number" inputmode="numeric" autocomplete="off"
      pattern="[0-9]{1,3}" title="A uniform number" @change=${typed}>`,
    )}
  </div>`;
}

/**
 * @param {Amendments} play @param {Field} field @param {string | null} saved
 * @param {string} none @param {{ value: string, words: string }[]} options
 */
function picker(play, field, saved, none, options) {
  const chosen = play.pending.get(field) ?? saved ?? "";
  const all = [{ value: "", words: none }, ...options];
  if (!all.some(({ value }) => value === chosen)) all.push({ value: chosen, words: `#${chosen}` });
  const choose = (/** @type {On<HTMLSelectElement>} */ event) =>
    play.choose(field, event.currentTarget.value);
  return html`<select @change=${choose}>${all.map(
    ({ value, words }) =>
      html`<option value=${value} .selected=${value === chosen}>${words}</option>`,
  )}</select>`;
}
