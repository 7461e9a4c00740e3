// The standings, and every game, newest first.

import { get } from "../common/api.js";
import { button } from "../common/forms.js";
import { onState } from "../common/live.js";
import { find, html, onRedraw, repeat } from "../common/page.js";
import { Loaded } from "../common/requests.js";
import { SIDES } from "../common/teams.js";
import { colorsOf, dayOf, numeral, runsOf, section, statusTag, teamName } from "./parts.js";

/** @type {[string, string, (team: Api.Standing) => View][]} */
const COLUMNS = [
  ["W", "Won", (team) => team.won],
  ["L", "Lost", (team) => team.lost],
  ["T", "Tied", (team) => team.tied],
  ["PF", "Points for", (team) => team.points_for],
  ["PA", "Points against", (team) => team.points_against],
  ["+/−", "Difference", (team) => signed(team.points_for - team.points_against)],
];
const NO_GAMES = html`<div class="card stack no-games">
  <h2>No games yet</h2>
  <p class="muted">Each game is kept here from its toss on, with every play.</p>
  <p><a class="button primary no-print" href="/referee">Start a game</a></p>
</div>`;

export function seasonView() {
  let pages = 1;
  const season = new Loaded(async () => {
    const [list, standings] = await Promise.all([newestGames(pages), get("/api/standings")]);
    return { ...list, ...standings };
  });

  let listed = "";
  onState(({ saved, game_id: id, score, period, phase, choosing }) => {
    const news = JSON.stringify([id, score, period, choosing, phase === "toss", phase === "final"]);
    // The list is read from the disk, so a change counts once it has been saved.
    if (!saved || news === listed) return;
    listed = news;
    season.refresh();
  });

  const showOlder = () => {
    const shown = season.value?.games.length ?? 0;
    pages += 1;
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
    games.length ? standingsTable(standings) : NO_GAMES,
    games.length > 0 && results(games, more && button("Older games", showOlder, "no-print")),
  ];
  return () => html`${season.errorLine()}
    <div class="stack">
      <div class="masthead">
        <h1>Games</h1>
        <div class="no-print">${button("Print", () => print(), "quiet")}</div>
      </div>
      <div class="season">${season.value && body(season.value)}</div>
    </div>`;
}

/** @param {number} pages */
async function newestGames(pages) {
  const list = await get("/api/games");
  for (let page = 1; page < pages && list.more; page++) {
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
      <th scope="row">${team.team}</th>
      ${COLUMNS.map(([, , value]) => html`<td class="number">${value(team)}</td>`)}
    </tr>`,
  );
  const table = html`<table>
    <thead><tr><th scope="col">Team</th>${headings}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
  const none = html`<p class="muted">They begin with the first final score.</p>`;
  return section("Standings", "standings", standings.length ? table : none);
}

/** @param {number} points */
function signed(points) {
  return points > 0 ? `+${points}` : numeral(points);
}

/** @param {Api.ListedGame[]} games @param {View} olderButton */
function results(games, olderButton) {
  const days = repeat(
    runsOf(games, (game) => dayOf(game, "full")),
    ([date]) => date,
    ([date, played]) => html`<h2 class="eyebrow">${date}</h2>
      <ul class="results">${repeat(played, (game) => game.id, result)}</ul>`,
  );
  return html`<section class="days" aria-label="Results">${days}${olderButton}</section>`;
}

/** @param {Api.ListedGame} game */
function result(game) {
  const isWon = game.winner !== null && game.winner !== "tie";
  const lines = SIDES.map(
    (side) => html`<span class="result-line" ?data-lost=${isWon && game.winner !== side}>
      ${teamName(game, side)}<b ?data-won=${game.winner === side}>${game.score[side]}</b>
    </span>`,
  );
  return html`<li>
    <a class="card result" id="game-${game.id}" href="/games?game=${game.id}" ${colorsOf(game)}>
      ${lines}
      <span class="result-foot">${statusTag(game)}<span>${game.rules}</span></span>
    </a>
  </li>`;
}
