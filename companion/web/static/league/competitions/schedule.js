// The schedule, with the ways to add to it and to publish a round.

import { get, post } from "../../common/api.js";
import { button, labeled, openDialog } from "../../common/forms.js";
import { counted } from "../../common/numerals.js";
import { find, html, redraw } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { importSheet, sheetPicker } from "../../common/sheet-import.js";
import { newTeamOffers } from "./entrants.js";
import { openAdding, openCalendar, openRoundDate } from "./rescheduling.js";
import { currentRound, roundCards, roundsOf } from "./rounds.js";

/** @import { Opener, Round } from "./rounds.js" */

const MOST_SHOWN_AT_FIRST = 64;
const EMPTY = html`<p class="muted">Nothing is scheduled yet. A spreadsheet needs each matchup's
  two teams, and may have its week and its score. You see what it would change before it does.</p>`;
const NO_GAMES = html`<p class="muted">Anyone may play anyone. Add a matchup, and then play it or
  type its score.</p>`;

const action = new Action();
/** @type {{ round?: string, team: string }} */
const filter = { team: "" };
let importNews = "";

/** @param {Api.CompetitionDetail} detail @param {Opener} open @param {() => unknown} refresh */
export function schedule(detail, open, refresh) {
  const { id, matchups, stage } = detail;
  const all = roundsOf(matchups);
  const isLong = matchups.length > MOST_SHOWN_AT_FIRST && !filter.team;
  const chosen = filter.round ?? (isLong ? currentRound(all)?.key : "");
  const ofTeam = matchups.filter(
    (each) => !filter.team || [each.home, each.away].includes(filter.team),
  );
  const shown = roundsOf(ofTeam).filter((round) => !chosen || round.key === chosen);
  const stageOf = (/** @type {Round} */ round) => round.matchups[0].stage;
  shown.sort((one, other) => Number(stageOf(other) === stage) - Number(stageOf(one) === stage));

  const load = (/** @type {File} */ file) =>
    action.run(() => {
      importNews = "";
      return importSheet(
        file,
        (content, query) => post("/api/competitions/{id}/import", content, { id, ...query }),
        (/** @type {Api.CompetitionDetail} */ { changes = [] }) => {
          importNews = `${file.name} has been imported, with ${counted(changes.length, "change")}.`;
          return refresh();
        },
        (/** @type {Api.SchedulePreview} */ { new_teams: names }, lookAgain) =>
          newTeamOffers(detail, names, lookAgain),
      );
    });
  const copy = (/** @type {Round} */ round) =>
    html`<button class="button quiet" aria-label="Copy ${round.name} as text"
      @click=${() => action.run(() => openRoundText(id, round))}>Text</button>`;
  const tools = (/** @type {Round} */ round) => [
    html`<button class="button quiet" aria-label="Give ${round.name} a date"
      @click=${() => openRoundDate(detail, round, refresh)}>Date</button>`,
    copy(round),
  ];
  const { tables, closed, format } = detail.stages[stage];
  // In an open league a game is added to be played now, or because it has been.
  const added = (/** @type {Api.CompetitionDetail} */ now) => {
    const known = new Set(matchups.map((each) => each.id));
    const latest = now.matchups.filter((each) => !known.has(each.id)).at(-1);
    if (format === "open" && latest && !latest.when) open(latest);
    return refresh();
  };
  const rounds = all.map(({ key, name }) => [key, name]);
  const teams = detail.teams.map(({ name }) => [name, name]).sort();
  return html`<div class="row no-print">
      ${picker("Round", "round", chosen, [["", "Every round"], ...rounds])}
      ${picker("Team", "team", filter.team, [["", "Every team"], ...teams])}
      ${tables.length > 0 && !closed && button("Add a matchup", () => openAdding(detail, added), "quiet")}
      ${matchups.some((each) => each.when) && button("Calendar", () => openCalendar(detail, filter.team), "quiet")}
      ${button("Import a spreadsheet", () => find("main [type=file]")?.click(), "quiet")}
      ${sheetPicker(load)}
    </div>
    <div class="no-print" role="status">${importNews && html`<p>${importNews}</p>`}</div>
    ${action.errorLine()}
    ${matchups.length ? roundCards(shown, { open, tools }) : format === "open" ? NO_GAMES : EMPTY}`;
}

/** @param {string} label @param {"round" | "team"} name @param {string | undefined} chosen @param {string[][]} options */
function picker(label, name, chosen, options) {
  const choose = (/** @type {On<HTMLSelectElement>} */ event) => {
    filter[name] = event.currentTarget.value;
    redraw();
  };
  const choices = options.map(
    ([value, words]) =>
      html`<option value=${value} .selected=${value === chosen}>${words}</option>`,
  );
  return html`<select aria-label=${label} @change=${choose}>${choices}</select>`;
}

/** @param {string} id @param {Round} shown */
async function openRoundText(id, { name, matchups: [{ stage, round }] }) {
  const text = await get("/api/competitions/{id}/rounds/{stage}/{round}", { id, stage, round });
  let words = "Copy";
  const view = (/** @type {HTMLDialogElement} */ dialog) => {
    const copy = () => {
      dialog.querySelector("textarea")?.select();
      // `navigator.clipboard` is missing on plain http, which is all that the box serves.
      words = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
      redraw();
    };
    return html`<div class="stack">
      ${labeled(`${name}, for a forum`, html`<textarea rows="14" readonly .value=${text}></textarea>`)}
      <div class="actions">${button("Close", () => dialog.close())}${button(words, copy, "primary")}</div>
    </div>`;
  };
  openDialog(name, view, "round-text");
}
