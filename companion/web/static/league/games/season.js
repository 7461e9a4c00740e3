// The standings, and every game, newest first.

import { get, linkTo, TABLE_PATH } from "../../common/api.js";
import { followed } from "../../common/following.js";
import { button } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { signed } from "../../common/numerals.js";
import { find, html, onRedraw } from "../../common/page.js";
import { openImport } from "./importing.js";
import { csvLink, section, teamLink } from "./parts.js";
import { openGameEntry } from "./result-forms.js";
import { results } from "./results.js";

/** @type {[string, string, (team: Api.Standing) => View][]} */
const COLUMNS = [
  ["W", "Won", (team) => team.won],
  ["L", "Lost", (team) => team.lost],
  ["T", "Tied", (team) => team.tied],
  ["PF", "Points for", (team) => team.points_for],
  ["PA", "Points against", (team) => team.points_against],
  ["+/−", "Difference", (team) => signed(team.points_for - team.points_against)],
];
const noGames = () => html`<div class="card stack no-games">
  <h2>No games yet</h2>
  <p class="muted">Each game is kept here from its toss on, with every play.</p>
  ${!state.is_hub && html`<p><a class="button primary no-print" href=${linkTo("/referee")}>Start a game</a></p>`}
</div>`;

export function seasonView() {
  let pages = 1;
  let enteredId = 0;
  const season = followed(async () => {
    const [list, standings] = await Promise.all([
      newestGames(pages, enteredId),
      get("/api/standings"),
    ]);
    return { ...list, ...standings };
  });

  /** @type {View} */
  let entered = null;
  const enter = () =>
    openGameEntry((id, { home, away }) => {
      entered = html`<p class="card notice">
        <span>Entered: <a href=${linkTo("/games", { game: id })}>${home} vs. ${away}</a></span>
      </p>`;
      enteredId = id;
      season.refresh();
    });

  const showOlder = () => {
    const shown = season.value?.games.length ?? 0;
    pages = (season.value?.pages ?? 0) + 1;
    season.refresh();
    const stop = onRedraw(() => {
      const firstOlder = season.value?.games[shown];
      if (!firstOlder) return;
      find(`#game-${firstOlder.id}`)?.focus({ preventScroll: true });
      stop();
    });
  };

  const body = (
    /** @type {Api.GameList & Api.Standings} */ { games, more, damaged, standings },
  ) => [
    damaged.map(
      (id) => html`<p class="error">Game ${id} is damaged on the disk, and is left out.</p>`,
    ),
    games.length ? standingsTable(standings) : noGames(),
    games.length > 0 && results(games, more && button("Older games", showOlder, "no-print")),
  ];
  return () => html`${season.errorLine()}
    <div class="stack">
      <div class="masthead">
        <h1>Games</h1>
        <div class="row no-print">
          ${!TABLE_PATH && button("Enter a game", enter)}
          ${!TABLE_PATH && button("Import", () => openImport(() => season.refresh()), "quiet")}
          ${button("Print", () => print(), "quiet")}
        </div>
      </div>
      <div class="entered no-print" role="status">${entered}</div>
      <div class="season">${season.value && body(season.value)}</div>
    </div>`;
}

/** At least so many pages, and as far as the game just entered. @param {number} pages @param {number} enteredId */
async function newestGames(pages, enteredId) {
  const list = { ...(await get("/api/games")), pages: 1 };
  const lacksIt = () => enteredId && !list.games.some(({ id }) => id === enteredId);
  for (; list.more && (list.pages < pages || lacksIt()); list.pages++) {
    const older = await get("/api/games", { before: list.games[list.games.length - 1].id });
    list.games.push(...older.games);
    list.damaged.push(...older.damaged);
    list.more = older.more;
  }
  return list;
}

/** @param {Api.Standing[]} standings */
function standingsTable(standings) {
  const headings = COLUMNS.map(
    ([short, title]) =>
      html`<th scope="col" class="number"><abbr title=${title}>${short}</abbr></th>`,
  );
  const rows = standings.map(
    (team) => html`<tr>
      <th scope="row">${teamLink(team.id, team.team)}</th>
      ${COLUMNS.map(([, , value]) => html`<td class="number">${value(team)}</td>`)}
    </tr>`,
  );
  const table = html`<table>
    <thead><tr><th scope="col">Team</th>${headings}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
  const none = html`<p class="muted">They begin with the first final score.</p>`;
  if (!standings.length) return section("All-time standings", "standings", none);
  return section("All-time standings", "standings", table, [
    csvLink("Standings", "/api/standings.csv"),
    csvLink("Totals", "/api/totals.csv", "Totals CSV"),
  ]);
}
