// The standings, and every game, newest first.

import { get } from "../common/api.js";
import { paintTeams, SIDES } from "../common/colors.js";
import { fill, h, whenChanged } from "../common/dom.js";
import { focusOn, keepingFocus, refresher } from "../common/refresh.js";
import { dayOf, numeral, printButton, runsOf, section, statusTag, teamName } from "./parts.js";

const COLUMNS = [
  ["W", "Won", (team) => team.won],
  ["L", "Lost", (team) => team.lost],
  ["T", "Tied", (team) => team.tied],
  ["PF", "Points for", (team) => team.points_for],
  ["PA", "Points against", (team) => team.points_against],
  ["+/−", "Difference", (team) => difference(team.points_for - team.points_against)],
];

export function followSeason({ live, content, problem }) {
  const body = h("div", { class: "season" });
  let pagesWanted = 1;
  let focusAt = null; // the place of the first game that "Older games" will bring

  const showOlder = (shown) => {
    pagesWanted += 1;
    focusAt = shown;
    refresh();
  };
  const draw = whenChanged(({ games, more, damaged }, standings, gameAtTable) => {
    const older = more && olderButton(() => showOlder(games.length));
    const parts = [standingsTable(standings), gameList(games, gameAtTable, older)];
    keepingFocus(() => fill(body, damaged.map(leftOut), games.length ? parts : noGames()));
    if (!games[focusAt]) return;
    focusOn(`game-${games[focusAt].id}`);
    focusAt = null;
  });
  const refresh = refresher(problem, async () => {
    const [list, { standings }] = await Promise.all([newest(pagesWanted), get("/api/standings")]);
    draw(list, standings, live.state.game_id);
  });
  const refreshOnNews = whenChanged(refresh);

  const tools = h("div", { class: "no-print" }, printButton());
  fill(content, h("div", { class: "masthead" }, h("h1", {}, "Games"), tools), body);
  live.onConnection((connected) => connected && refresh());
  live.onState(({ saved, game_id: id, score, period, phase, choosing }) => {
    // The list is read from the disk, so news counts once it has arrived there.
    if (saved) refreshOnNews(id, score, period, choosing, phase === "toss", phase === "final");
  });
}

async function newest(pages) {
  let { games, more, damaged } = await get("/api/games");
  for (let page = 1; page < pages && more; page++) {
    const older = await get(`/api/games?before=${games.at(-1).id}`);
    [games, more] = [[...games, ...older.games], older.more];
    damaged = [...damaged, ...older.damaged];
  }
  return { games, more, damaged };
}

function leftOut(id) {
  return h("p", { class: "error" }, `Game ${id} is damaged on the disk, and is left out.`);
}

function noGames() {
  return h(
    "div",
    { class: "card stack no-games" },
    h("h2", {}, "No games yet"),
    h("p", { class: "muted" }, "Each game is kept here from its toss on, with every play."),
    h("p", {}, h("a", { class: "button primary no-print", href: "/referee" }, "Start a game")),
  );
}

function standingsTable(standings) {
  const heading = ([short, title]) =>
    h("th", { scope: "col", class: "number" }, h("abbr", { title }, short));
  const row = (team) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, team.team),
      COLUMNS.map(([, , value]) => h("td", { class: "number" }, value(team))),
    );
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Team"), COLUMNS.map(heading))),
    h("tbody", {}, standings.map(row)),
  );
  const none = h("p", { class: "muted" }, "They begin with the first final score.");
  return section("Standings", "standings", standings.length ? table : none);
}

function difference(points) {
  return points > 0 ? `+${points}` : numeral(points);
}

function gameList(games, gameAtTable, older) {
  const day = ([date, played]) => [
    h("h2", { class: "eyebrow" }, date),
    h(
      "ul",
      { class: "results" },
      played.map((game) => h("li", {}, result(game, gameAtTable))),
    ),
  ];
  const days = runsOf(games, (game) => dayOf(game, "full")).map(day);
  return h("section", { class: "days", "aria-label": "Results" }, days, older);
}

function result(game, gameAtTable) {
  const line = (side) =>
    h(
      "span",
      { class: "result-line", "data-lost": SIDES.includes(game.winner) && game.winner !== side },
      teamName(game, side),
      h("b", { "data-won": game.winner === side }, game.score[side]),
    );
  const link = h(
    "a",
    { class: "card result", href: `/games?game=${game.id}`, "data-key": `game-${game.id}` },
    SIDES.map(line),
    h("span", { class: "result-foot" }, statusTag(game, gameAtTable), h("span", {}, game.rules)),
  );
  paintTeams(game.teams, link);
  return link;
}

function olderButton(onclick) {
  return h("button", { class: "button no-print", "data-key": "older", onclick }, "Older games");
}
