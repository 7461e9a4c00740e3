// The schedule, with the ways to add to it and to publish a round.

import { linkTo, post } from "../../common/api.js";
import { button } from "../../common/forms.js";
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
          scrollTo(0, 0); // to this news, and to any decision that the sheet has brought
          return refresh();
        },
        (/** @type {Api.SchedulePreview} */ { new_teams: names }, lookAgain) =>
          newTeamOffers(detail, names, lookAgain),
      );
    });
  const postLink = (/** @type {Round} */ { name, matchups: [{ stage, round }] }) =>
    html`<a class="button quiet" aria-label="Post ${name}"
      href=${linkTo("/post", { competition: id, stage, round })}>Post</a>`;
  const tools = (/** @type {Round} */ round) => [
    html`<button class="button quiet" aria-label="Give ${round.name} a date"
      @click=${() => openRoundDate(detail, round, refresh)}>Date</button>`,
    postLink(round),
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
