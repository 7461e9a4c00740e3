// The organizer's page at a hub: every table, who is on deck, and what waits for him.

import { get, isSignedIn, post } from "../../common/api.js";
import { withBackups } from "../../common/backups.js";
import { followedResults } from "../../common/following.js";
import { button } from "../../common/forms.js";
import { header } from "../../common/header.js";
import { connect, state } from "../../common/live.js";
import { html, mount, repeat } from "../../common/page.js";
import { phoneHelp } from "../../common/phone-help.js";
import { Action } from "../../common/requests.js";
import { isOnlyHere, ONLY_HERE } from "../../common/situation.js";
import { openMatchup } from "../../league/competitions/matchup-form.js";
import { notices } from "../../league/competitions/organizing.js";
import { section } from "../../league/games/parts.js";
import { hall } from "./live-hall.js";
import { openAddTables, openMove, openTable } from "./table-forms.js";
import { matchupList, tableTile, versus } from "./tiles.js";

const competitions = followedResults(async () => {
  const { competitions: all } = await get("/api/competitions");
  const running = all.filter((each) => !each.put_away);
  return Promise.all(running.map(({ id }) => get("/api/competitions/{id}", { id })));
});
const refresh = () => competitions.refresh();
const action = new Action();

/** @param {Api.Hall} shown */
function body({ tables, on_deck: onDeck, waiting, stranded, notices: unsettled }) {
  const details = competitions.value ?? [];
  const isReady = !competitions.value || (tables.length > 0 && details.length > 0);
  const more = waiting - onDeck.length;
  const queue = html`${matchupList(onDeck, isSignedIn ? moveButton : undefined)}
    ${more > 0 && html`<p class="muted">And ${more} more.</p>`}`;
  return [
    isSignedIn && [
      details.map((detail) => notices(detail, refresh)),
      stranded.map(strandedCard),
      unsettled.map(noticeCard),
      !isReady && firstSteps(),
    ],
    html`<div class="tiles">${repeat(tables, (table) => table.id, tile)}</div>`,
    html`<div class="cards wide">${waiting > 0 && section("On deck", "", queue)}${whereCode()}</div>`,
  ];
}

/** @param {Api.HallTable} table */
function tile(table) {
  const { id, placed, name, kind } = table;
  const sheet = html`<a class="button quiet" href="/score-sheets?table=${id}"
    aria-label="Score sheet of ${name}">Sheet</a>`;
  const free = html`<a class="button quiet" href="/tables/${id}/referee">Free it</a>`;
  const tools = html`<div class="row no-print">
    ${placed && !placed.has_begun && moveButton(placed)}${placed && resultButton(placed)}
    ${placed && kind === "paper" && sheet}${table.called_off && kind === "phone" && free}
    <button class="button quiet" aria-label="More for ${name}" @click=${() => openTable(id)}
      >More</button>
  </div>`;
  return tableTile(table, isSignedIn && tools);
}

/** @param {Api.HallMatchup} matchup */
function moveButton(matchup) {
  return html`<button class="button quiet no-print" aria-label="Move ${versus(matchup)}"
    @click=${() => openMove(matchup)}>Move</button>`;
}

/** @param {Api.HallMatchup} matchup */
function resultButton(matchup) {
  const open = () =>
    action.run(async () => {
      const detail = await get("/api/competitions/{id}", { id: matchup.competition });
      const latest = detail.matchups.find((each) => each.id === matchup.id);
      if (latest) openMatchup(detail, latest, refresh);
    });
  return html`<button class="button quiet" aria-label="Result of ${versus(matchup)}" @click=${open}
    >Result</button>`;
}

/** @param {Api.HallMatchup} matchup */
function strandedCard(matchup) {
  return html`<div class="card notice">
    <p><b>${versus(matchup)}</b> is on no table, and has no winner. Its teams wait until you give it
      a result, or have it played again.</p>
    ${resultButton(matchup)}
  </div>`;
}

/** @param {Api.HallNotice} notice */
function noticeCard({ id, words, game_id: gameId }) {
  const dismiss = () => action.run(() => post("/api/hall/dismiss", { notice: id }));
  return html`<div class="card notice">
    <p>${words}</p>
    <div class="row">
      ${gameId && html`<a class="button quiet" href="/games?game=${gameId}">See the game</a>`}
      ${button("Dismiss", dismiss, "quiet")}
    </div>
  </div>`;
}

/** @param {Api.CompetitionDetail} detail */
function competitionLink({ id, name, champion }) {
  return html`<a href="/competitions?id=${id}">${name}${champion && `: won by ${champion}`}</a>`;
}

function firstSteps() {
  return section(
    "A tournament in four steps",
    "first-steps",
    html`<ol>
      <li><a href="/competitions?new">Set up the competition</a>: its teams and its shape.</li>
      <li><a href="/weigh-in">Weigh each team</a> at this desk, once.</li>
      <li><b>Add tables</b>, one for each board, and print their cards. Each is then given its games.</li>
      <li>Put <a href="/tv" target="tv">the TV page</a> on a screen for the hall.</li>
    </ol>`,
  );
}

function whereCode() {
  const { address } = state;
  return section(
    "For the coaches",
    "no-print",
    html`<div class="where-code">
      <img src="/api/hall/where.svg?of=${encodeURIComponent(address)}" alt="A QR code for the coaches' page">
      <p>${isOnlyHere() ? ONLY_HERE : "A coach scans this to see where he plays next."}</p>
    </div>${phoneHelp()}`,
  );
}

function page() {
  const tables = hall?.tables ?? [];
  const has = (/** @type {Api.TableKind} */ kind) => tables.some((table) => table.kind === kind);
  const tools = html`<div class="row no-print">
    ${has("phone") && html`<a class="button quiet" href="/cards">Cards</a>`}
    ${has("paper") && html`<a class="button quiet" href="/score-sheets">Score sheets</a>`}
    <a class="button quiet" href="/tv" target="tv">TV</a>
    ${button("Add tables", () => action.run(openAddTables), "primary")}
  </div>`;
  return html`${header()}<main class="page">
    ${competitions.errorLine()}${action.errorLine()}
    <div class="stack">
      <div class="masthead">
        <div><h1>Tables</h1><p class="row">${competitions.value?.map(competitionLink)}</p></div>
        ${isSignedIn && tools}
      </div>
      <div>${hall && withBackups(html`<div class="stack">${body(hall)}</div>`)}</div>
    </div>
  </main>`;
}

mount(document.body, page);
connect();
