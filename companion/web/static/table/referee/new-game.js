// The new-game form: a matchup; or teams, colors, a rule set, changes to it, and saving those as a set.

import { BoxError, get, linkTo, post } from "../../common/api.js";
import { fieldsOf } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { find, html, keyed, redraw } from "../../common/page.js";
import { hasBegun, isUnderWay, scoreWords } from "../../common/situation.js";
import { openBottomSheet } from "./bottom-sheet.js";
import { button } from "./buttons.js";
import { say, sendOnce } from "./commands.js";
import { MatchupChoice } from "./matchup-choice.js";
import { Settings } from "./settings.js";
import { TeamEntries } from "./team-entries.js";

/** @import { Action } from "../../common/requests.js" */

/** @type {Record<string, string | undefined>} */
const RULES_BY_ANSWER = { "#alone": "solitaire", "#two-coaches": "league" };

export function openNewGame() {
  openWithRules(state.rules);
}

/** For an answer to the front page's question. His own rule set stays if it fits the answer. */
export function openNewGameIfAsked() {
  const rules = RULES_BY_ANSWER[location.hash];
  if (!(state && rules)) return;
  history.replaceState(null, "", location.pathname); // or a reload would ask again
  openWithRules(state.solitaire === (rules === "solitaire") ? state.rules : rules);
}

/** @param {string} rules */
function openWithRules(rules) {
  // Before the toss, this is still the same game to the people who play it.
  const ownRules = hasBegun() || rules !== state.rules ? undefined : get("/api/game-rules");
  Promise.all([get("/api/rules"), get("/api/teams"), get("/api/matchups"), ownRules]).then(
    ([catalog, { teams }, { matchups }, own]) =>
      find("dialog[open]") || open(catalog, teams, matchups, rules, own),
    (error) => say(error.message),
  );
}

/**
 * @param {Api.RuleSetList} catalog @param {Api.ListedTeam[]} savedTeams
 * @param {Api.NextMatchup[]} matchups @param {string} rules @param {Api.GameRules} [own]
 */
function open(catalog, savedTeams, matchups, rules, own) {
  const next = new MatchupChoice(matchups);
  const teams = new TeamEntries(savedTeams, !hasBegun());
  let settings = new Settings(catalog, rules, own);
  let savedAs = "";
  let nameIsTaken = false;
  /** @type {string | undefined} */
  let lastNameSaved;

  const choose = (/** @type {string} */ name) => {
    [settings, savedAs] = [new Settings(catalog, name), ""];
    redraw();
  };
  const chooseListed = (/** @type {On<HTMLSelectElement>} */ event) =>
    choose(event.currentTarget.value);

  /** @param {HTMLFormElement} form @param {boolean} replace */
  const save = async (form, replace) => {
    savedAs = "";
    if (!form.reportValidity()) return;
    const { saved_name: name, saved_description: description } = fieldsOf(form);
    const basis = { based_on: settings.ruleSet.name, set: settings.changes };
    const reply = await post("/api/rules", { name, description, replace, ...basis }).catch(
      (error) => {
        nameIsTaken = error.code === "exists";
        unfoldAround(form.saved_name);
        if (nameIsTaken) form.saved_name.focus();
        return pointAtField(error, form);
      },
    );
    catalog = await get("/api/rules");
    [settings, savedAs, nameIsTaken] = [new Settings(catalog, reply.name), reply.name, false];
    lastNameSaved = name;
  };

  /** @param {Action} action */
  const saver = (action) => {
    /** @param {On<HTMLInputElement | HTMLButtonElement>} event */
    const saveForm = ({ currentTarget: { form } }, replace = false) =>
      form && action.run(() => save(form, replace));
    const saveOnEnter = (/** @type {On<HTMLInputElement, KeyboardEvent>} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or it would start the game
      saveForm(event);
    };
    const renamed = () => {
      nameIsTaken = false;
      redraw();
    };
    return html`<fieldset class="card stack">
      <legend class="eyebrow">Keep these rules</legend>
      <label class="labeled">Name for the rule set
        <input name="saved_name" autocomplete="off" @keydown=${saveOnEnter} @input=${renamed}>
      </label>
      <label class="labeled">Description (optional)
        <input name="saved_description" autocomplete="off" @keydown=${saveOnEnter}>
      </label>
      <div class="line">
        ${button("Save as a rule set", saveForm)}
        ${nameIsTaken && button("Replace it", (event) => saveForm(event, true), { look: "danger" })}
      </div>
      <p class="saved" role="status"
        >${savedAs && !settings.differences().length && `Saved as ${savedAs}, and chosen for this game.`}</p>
    </fieldset>`;
  };

  const friendly = (/** @type {Action} */ action) => {
    const { name: chosen, description } = settings.ruleSet;
    const options = catalog.rule_sets.map(
      ({ name }) => html`<option value=${name} ?selected=${name === chosen}>${name}</option>`,
    );
    const differences = settings.differences().map((words) => html`<li>${words}</li>`);
    const changes = html`<fieldset class="card stack differences">
      <legend class="eyebrow">Changes from ${chosen}</legend>
      <ul>${differences}</ul>
      ${button("Drop them", () => choose(chosen), { look: "quiet" })}
    </fieldset>`;
    return html`${teams.view()}
      <div>
        <label class="labeled">Rule set
          ${keyed(catalog, html`<select @change=${chooseListed}>${options}</select>`)}
        </label>
        <p class="muted">${description}</p>
      </div>
      ${catalog.broken.map((fault) => html`<p class="broken">Left out: ${fault}</p>`)}
      ${settings.chartCard(action)}
      <details @invalid=${{ handleEvent: unfoldInvalid, capture: true }}>
        <summary>Change the rules</summary>
        <div class="stack"><div>${settings.groups()}</div>${saver(action)}</div>
      </details>
      ${differences.length > 0 && changes}`;
  };

  const body = (/** @type {{ action: Action }} */ { action }) =>
    html`${unfinishedWarning()}${next.view()}${!next.chosen && friendly(action)}`;

  openBottomSheet("New game", body, {
    label: "Start the game",
    send: async ({ saved_name: name }, form) => {
      if (next.chosen) return sendOnce({ do: "new_game", matchup: next.chosen.id });
      const isSaved = name === lastNameSaved && !settings.differences().length;
      if (name?.trim() && !isSaved) await save(form, false);
      const chosen = { rules: settings.ruleSet.name, set: settings.changes };
      return sendOnce({ do: "new_game", ...chosen, ...teams.fields() }).catch((error) =>
        pointAtField(error, form),
      );
    },
  });
}

function unfinishedWarning() {
  if (!isUnderWay()) return null;
  return html`<p class="unfinished">This game is not over: ${scoreWords(state)}. A new game leaves
    it unfinished. You can reopen it from <a href=${linkTo("/games")}>Games</a>.</p>`;
}

/** The browser cannot point at a wrong value that is folded away. @param {{ target: Element }} event */
function unfoldInvalid({ target }) {
  unfoldAround(target);
}

/** @param {Element} element */
function unfoldAround(element) {
  const fold = element.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfoldAround(fold);
}

/**
 * A refusal names a key. This focuses that key's input, and throws it again under the input's label.
 * @param {BoxError} error @param {HTMLFormElement} form @returns {never}
 */
function pointAtField(error, form) {
  const [, key = "", cause] = error.message.match(/^(?:set: )?(\w+): (.*)/s) ?? [];
  const input = form.elements.namedItem(key);
  if (!(input instanceof HTMLElement && input.dataset.label)) throw error;
  unfoldAround(input);
  input.focus();
  throw new BoxError(`${input.dataset.label}: ${cause}`, error.code, error.status);
}
