// The record of one game. While that game is at the table, the page keeps up with it.

import { BoxError, get } from "../common/api.js";
import { paintTeams, SIDES } from "../common/colors.js";
import { fill, h, whenChanged } from "../common/dom.js";
import { refresher } from "../common/refresh.js";
import { sheetBody, sheetHead } from "../weigh-in/sheet.js";
import { limitWords } from "../weigh-in/words.js";
import { driveChart } from "./drives.js";
import { dayOf, printButton, section, statusTag, teamName } from "./parts.js";
import { playByPlay, scoringSummary } from "./plays.js";
import { teamTotals } from "./totals.js";

export function followGame({ live, content, problem }, id) {
  const tools = h("div", { class: "row", hidden: true }, printButton(), exportLinks(id));
  const back = h("a", { class: "button quiet", href: "/games" }, "All games");
  const body = h("div", { class: "stack" }, h("h1", {}, "Game record"));

  const draw = whenChanged((game, gameAtTable) => {
    document.title = `${matchup(game)} · Table Companion`;
    paintTeams(game.teams);
    tools.hidden = false;
    fill(body, record(game, gameAtTable));
  });
  const refresh = refresher(problem, async () => {
    if (!/^\d{1,18}$/.test(id)) throw new BoxError("There is no such game.", "not_found", 404);
    draw(await get(`/api/games/${id}`), live.state.game_id);
  });

  fill(content, h("div", { class: "masthead no-print" }, back, tools), body);
  live.onConnection((connected) => connected && refresh());
  live.onState((state, previous) => {
    if (!previous || ![state, previous].some((each) => each.game_id === Number(id))) return;
    if (state.version !== previous.version) refresh();
  });
}

function exportLinks(id) {
  const link = (form, words, title) => {
    const href = `/api/games/${encodeURIComponent(id)}/${form}`;
    return h("a", { class: "button quiet", href, download: true, title }, words);
  };
  return [
    link("csv", "CSV", "The play-by-play, for a spreadsheet"),
    link("log", "Log", "Every command, for companion replay"),
  ];
}

function matchup({ teams }) {
  return `${teams.home.name} vs. ${teams.away.name}`;
}

function record(game, gameAtTable) {
  return [
    h("h1", { class: "visually-hidden" }, matchup(game)),
    game.damage && h("p", { class: "error" }, game.damage),
    boxScore(game, gameAtTable),
    h("div", { class: "pair" }, scoringSummary(game), teamTotals(game)),
    driveChart(game),
    playByPlay(game),
    game.weigh_in && weighIn(game),
  ];
}

function boxScore(game, gameAtTable) {
  const team = (side) =>
    h(
      "p",
      { class: "team-fill final-team", "data-side": side },
      h(
        "span",
        {},
        h("small", {}, side, game.winner === side && " · winner"),
        h("span", { class: "final-name" }, game.teams[side].name),
      ),
      h("b", {}, game.score[side]),
    );
  const facts = [dayOf(game, "long"), `${game.rules} rules`].filter(Boolean).join(" · ");
  return h(
    "section",
    { class: "box-score", "aria-label": "Score" },
    h("div", { class: "final" }, SIDES.map(team)),
    h(
      "div",
      { class: "box-score-foot" },
      h("div", { class: "facts" }, statusTag(game, gameAtTable), h("p", {}, facts)),
      lineScore(game),
    ),
  );
}

function lineScore(game) {
  const column = (words) => h("th", { scope: "col", class: "number" }, words);
  const row = (side) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, teamName(game, side)),
      game.line_score.map((period) => h("td", { class: "number" }, period[side])),
      h("td", { class: "number" }, h("b", {}, game.score[side])),
    );
  const periods = game.line_score.map(({ period }) => column(period));
  return h(
    "table",
    { class: "line-score", "aria-label": "Line score" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Team"), periods, column("Total"))),
    h("tbody", {}, SIDES.map(row)),
  );
}

function weighIn({ weigh_in: weighed, teams }) {
  const sheet = (side) =>
    h(
      "div",
      { class: "sheet", "data-side": side },
      sheetHead(weighed, side, teams[side].name, "h3"),
      sheetBody(weighed, side),
    );
  return section(
    "Weigh-in",
    "weighed",
    h("p", { class: "muted" }, limitWords(weighed.limit)),
    h("div", { class: "pair" }, SIDES.map(sheet)),
  );
}
