// The record of one game. While that game is at the table, the page keeps up with it.

import { BoxError, get } from "../common/api.js";
import { button } from "../common/forms.js";
import { onState } from "../common/live.js";
import { html, styles } from "../common/page.js";
import { Loaded } from "../common/requests.js";
import { minutesAndSeconds } from "../common/situation.js";
import { SIDES } from "../common/teams.js";
import { sheetBody, sheetHead } from "../weigh-in/sheet.js";
import { limitWords } from "../weigh-in/words.js";
import { driveChart } from "./drives.js";
import { colorsOf, dayOf, numeral, runsOf, section, statusTag, teamName } from "./parts.js";

/** @param {string} id */
export function gameView(id) {
  const game = new Loaded(async () => {
    if (!/^\d{1,18}$/.test(id)) throw new BoxError("There is no such game.", "not_found", 404);
    const reply = await get("/api/games/{id}", { id });
    document.title = `${matchup(reply)} · Table Companion`;
    return reply;
  });
  onState((state, previous) => {
    if (!previous || state.version === previous.version) return;
    if ([state.game_id, previous.game_id].includes(Number(id))) game.refresh();
  });
  const tools = html`<div class="row">
    ${button("Print", () => print(), "quiet")}
    <a class="button quiet" href="/api/games/${id}/csv" download
      title="The play-by-play, for a spreadsheet">CSV</a>
    <a class="button quiet" href="/api/games/${id}/log" download
      title="Every command, for companion replay">Log</a>
  </div>`;
  return () => html`${game.errorLine()}
    <div class="stack">
      <div class="masthead no-print">
        <a class="button quiet" href="/games">All games</a>${game.value && tools}
      </div>
      ${game.value ? record(game.value) : html`<h1>Game record</h1>`}
    </div>`;
}

/** @param {Api.GameDetail} game */
function matchup({ teams }) {
  return `${teams.home.name} vs. ${teams.away.name}`;
}

/** @param {Api.GameDetail} game */
function record(game) {
  return html`<div class="stack" ${colorsOf(game)}>
    <h1 class="visually-hidden">${matchup(game)}</h1>
    ${game.damage && html`<p class="error">${game.damage}</p>`}
    ${boxScore(game)}
    <div class="pair">${scoringSummary(game)}${teamTotals(game)}</div>
    ${game.drives.length > 0 && driveChart(game)}
    ${game.plays.length > 0 && playByPlay(game)}
    ${game.weigh_in && weighIn(game.weigh_in, game.teams)}
  </div>`;
}

/** @param {Api.GameDetail} game */
function boxScore(game) {
  const teams = SIDES.map(
    (side) => html`<p class="team-fill final-team" data-side=${side}>
      <span>
        <small>${side}${game.winner === side && " · winner"}</small>
        <span class="final-name">${game.teams[side].name}</span>
      </span>
      <b>${game.score[side]}</b>
    </p>`,
  );
  const periods = [...game.line_score.map(({ period }) => period), "Total"];
  const rows = SIDES.map(
    (side) => html`<tr>
      <th scope="row">${teamName(game, side)}</th>
      ${game.line_score.map((period) => html`<td class="number">${period[side]}</td>`)}
      <td class="number"><b>${game.score[side]}</b></td>
    </tr>`,
  );
  const facts = [dayOf(game, "long"), `${game.rules} rules`].filter(Boolean).join(" · ");
  return html`<section class="box-score" aria-label="Score">
    <div class="final">${teams}</div>
    <div class="box-score-foot">
      <div class="facts">${statusTag(game)}<p>${facts}</p></div>
      <table class="line-score" aria-label="Line score">
        <thead><tr>
          <th scope="col">Team</th>
          ${periods.map((period) => html`<th scope="col" class="number">${period}</th>`)}
        </tr></thead>
        <tbody>${rows}</tbody>
      </table>
    </div>
  </section>`;
}

/** @param {Api.GameDetail} game */
function scoringSummary({ scoring }) {
  const scores = byPeriod(
    scoring,
    (play) => html`<li data-side=${play.scorer}>
      <b class="team-fill points">+${play.points}</b><p>${play.words}</p>
    </li>`,
  );
  const none = html`<p class="muted">Nobody has scored.</p>`;
  return section("Scoring", "scoring", scoring.length ? scores : none);
}

/** @param {Api.GameDetail} game */
function playByPlay(game) {
  const plays = byPeriod(game.plays, (play) => {
    const { possession, situation, points, score } = play;
    const flag = play.ending === "penalty" && html`<span class="tag accent">Flag</span>`;
    return html`<li ?data-scores=${points > 0} ?data-aside=${!play.play}>
      <p class="situation" data-side=${possession}
        >${possession && teamName(game, possession)}${situation && html`<span>${situation}</span>`}</p>
      <p class="telling">${play.words}</p>
      ${points ? html`<span class="tag good">${score.home}–${score.away}</span>` : flag}
    </li>`;
  });
  return section("Play-by-play", "plays", plays);
}

/** @param {Api.PlayLine[]} plays @param {(play: Api.PlayLine) => View} item */
function byPeriod(plays, item) {
  return runsOf(plays, (play) => play.period_name).map(
    ([period, run]) => html`<h3 class="eyebrow">${period}</h3><ol>${run.map(item)}</ol>`,
  );
}

/** @param {Api.GameDetail} game */
function teamTotals(game) {
  const { home, away } = game.totals;
  // A game may have kept no yardage, or run no set-up clocks. Zeros would misreport it.
  const hasYards = game.plays.some((play) => play.yards != null);
  /** @param {keyof Api.Totals} key */
  const hasAny = (key) => Boolean(home[key] || away[key]);
  /** @param {string} title @param {keyof Api.Totals} key */
  const row = (title, key, write = numeral) => {
    const [left, right] = SIDES.map((side) => {
      const value = game.totals[side][key];
      const share = styles({ "--share": value / Math.max(home[key], away[key]) });
      const bar = value > 0 && html`<span class="bar" ${share}></span>`;
      return html`<td data-side=${side}><div><b>${write(value)}</b>${bar}</div></td>`;
    });
    return html`<tr>${left}<th scope="row">${title}</th>${right}</tr>`;
  };
  const table = html`<table>
    <thead><tr>
      <th scope="col">${teamName(game, "home")}</th>
      <td></td>
      <th scope="col">${teamName(game, "away")}</th>
    </tr></thead>
    <tbody>
      ${row("Plays", "plays")}
      ${hasYards && row("Yards", "yards")}
      ${(hasYards || hasAny("first_downs")) && row("First downs", "first_downs")}
      ${row("Turnovers", "turnovers")}
      ${row("Penalties", "penalties")}
      ${hasYards && row("Penalty yards", "penalty_yards")}
      ${hasAny("setup_seconds") && row("Set-up time", "setup_seconds", minutesAndSeconds)}
    </tbody>
  </table>`;
  return section("Team totals", "totals", table);
}

/** @param {Api.WeighInSheet} weighed @param {Teams} teams */
function weighIn(weighed, teams) {
  const sheets = SIDES.map(
    (side) => html`<div class="sheet" data-side=${side}>
      ${sheetHead(weighed, side, html`<h3 class="team-fill">${teams[side].name}</h3>`)}
      ${sheetBody(weighed, side)}
    </div>`,
  );
  const content = html`<p class="muted">${limitWords(weighed.limit)}</p>
    <div class="pair">${sheets}</div>`;
  return section("Weigh-in", "weighed", content);
}
