// The record of one game. The page keeps up with it, at the table or as it is corrected.

import { BoxError, get, linkTo, TABLE_PATH } from "../../common/api.js";
import { followed } from "../../common/following.js";
import { button } from "../../common/forms.js";
import { signed } from "../../common/numerals.js";
import { html } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { filmSection } from "../../film/making/section.js";
import { replayButton } from "../../film/replay/play-clips.js";
import { sheetBody, sheetHead } from "../../weighin/sheet.js";
import { limitWords } from "../../weighin/words.js";
import { offerCards } from "../competitions/offers.js";
import { missingSpots, openPlay } from "./amending.js";
import { boxScoreSection } from "./box-score.js";
import { dayInWords } from "./days.js";
import { driveChart } from "./drives.js";
import {
  colorsOf,
  csvLink,
  runsOf,
  section,
  statusTag,
  teamLink,
  teamName,
  wasEntered,
} from "./parts.js";
import { openGameChanges } from "./result-forms.js";
import { players, teamTotals } from "./statistics.js";
import { openVoiding, revisions, statusNotices } from "./status.js";

/** @param {string} id */
export function gameView(id) {
  /** @type {Api.GameOffer[]} */
  let offers = [];
  /** Once the game is known to exist. @type {ReturnType<typeof filmSection>} */
  let film;
  const game = followed(async () => {
    if (!/^\d{1,18}$/.test(id)) throw new BoxError("There is no such game.", "not_found", 404);
    const reply = await get("/api/games/{id}", { id });
    document.title = `${matchup(reply)} · Electric Football Companion`;
    const canCount = reply.winner && !TABLE_PATH;
    offers = canCount ? (await get("/api/games/{id}/offers", { id })).offers : [];
    film ??= filmSection(id);
    return reply;
  });
  const refresh = () => game.refresh();
  return () => html`${game.errorLine()}
    <div class="stack">
      <div class="masthead no-print">
        <div class="row">
          <a class="button quiet" href=${linkTo("/games")}>All games</a>
          ${game.value?.matchup && competitionLink(game.value.matchup)}
        </div>
        ${game.value && tools(game.value, refresh)}
      </div>
      ${offerCards(offers, "game", refresh)}
      ${game.value ? record(game.value, refresh, film) : html`<h1>Game record</h1>`}
    </div>`;
}

/** @param {Api.GameDetail} game @param {() => unknown} refresh */
function tools(game, refresh) {
  return html`<div class="row">
    <a class="button primary" href=${linkTo("/post", { game: game.id })}>Post</a>
    ${!TABLE_PATH && button("Change", () => openGameChanges(game, refresh), "quiet")}
    ${!(game.void || TABLE_PATH) && button("Void", () => openVoiding(game, refresh), "quiet")}
    ${button("Print", () => print(), "quiet")}
    <a class="button quiet" href="/api/games/${game.id}/log" download
      title="The whole game, to import on another box or to replay">Log</a>
  </div>`;
}

/** A matchup's id begins with its competition's. @param {string} matchupId */
function competitionLink(matchupId) {
  const id = encodeURIComponent(matchupId.split("-").slice(0, -2).join("-"));
  return html`<a class="button quiet" href="/competitions?id=${id}">Its competition</a>`;
}

/** @param {Api.GameDetail} game */
function matchup({ teams }) {
  return `${teams.home.name} vs. ${teams.away.name}`;
}

/**
 * @param {Api.GameDetail} game @param {() => Promise<void>} refresh
 * @param {(title: string) => View} film
 */
function record(game, refresh, film) {
  const played = () => [
    html`<div class="pair">${scoringSummary(game)}${teamTotals(game)}</div>`,
    players(game),
    game.drives.length > 0 && driveChart(game),
    game.plays.length > 0 && playByPlay(game, refresh),
  ];
  return html`<div class="stack" ${colorsOf(game)}>
    <h1 class="visually-hidden">${matchup(game)}</h1>
    ${game.damage && html`<p class="error">${game.damage}</p>`}
    ${statusNotices(game, refresh)}
    ${boxScore(game)}
    ${film(matchup(game))}
    ${game.revisions.length > 0 && revisions(game)}
    ${wasEntered(game) ? [boxScoreSection(game, refresh), players(game)] : played()}
    ${game.weigh_in && weighIn(game, game.weigh_in)}
  </div>`;
}

/** @param {Api.GameDetail} game */
function boxScore(game) {
  const teams = SIDES.map(
    (side) => html`<p class="team-fill final-team" data-side=${side}>
      <span>
        <small>${side}${!game.void && game.winner === side && " · winner"}${game.forfeit === side && " · forfeited"}</small>
        <span class="final-name">${teamLink(game.team_ids[side], game.teams[side].name)}</span>
      </span>
      <b>${game.score[side]}</b>
    </p>`,
  );
  const facts = [
    game.played_on && dayInWords(game.played_on, "long"),
    wasEntered(game) ? "Entered as a result, with no plays" : `${game.rules} rules`,
  ];
  return html`<section class="box-score" aria-label="Score">
    <div class="final">${teams}</div>
    <div class="box-score-foot">
      <div class="facts">${statusTag(game)}<p>${facts.filter(Boolean).join(" · ")}</p></div>
      ${!wasEntered(game) && lineScore(game)}
    </div>
  </section>`;
}

/** @param {Api.GameDetail} game */
function lineScore(game) {
  const periods = [...game.line_score.map(({ period }) => period), "Total"];
  const rows = SIDES.map(
    (side) => html`<tr>
      <th scope="row">${teamName(game, side)}</th>
      ${game.line_score.map((period) => html`<td class="number">${period[side]}</td>`)}
      <td class="number"><b>${game.score[side]}</b></td>
    </tr>`,
  );
  return html`<table class="line-score" aria-label="Line score">
    <thead><tr>
      <th scope="col">Team</th>
      ${periods.map((period) => html`<th scope="col" class="number">${period}</th>`)}
    </tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/** @param {Api.GameDetail} game */
function scoringSummary({ scoring }) {
  const scores = byPeriod(
    scoring,
    (play) => html`<li data-side=${play.scorer}>
      <b class="team-fill points">${signed(play.points)}</b><p>${play.words}</p>
    </li>`,
  );
  const none = html`<p class="muted">Nobody has scored.</p>`;
  return section("Scoring", "scoring", scoring.length ? scores : none);
}

/** @param {Api.GameDetail} game @param {() => unknown} refresh */
function playByPlay(game, refresh) {
  const plays = byPeriod(game.plays, (play) => {
    const { possession, situation, points, score, number } = play;
    const flag = play.ending === "penalty" && html`<span class="tag accent">Flag</span>`;
    const amend =
      number !== undefined &&
      !flag &&
      html`<button class="button quiet no-print"
      aria-label="Amend play ${number}" @click=${() => openPlay(game, number, refresh)}>Amend</button>`;
    return html`<li ?data-scores=${points > 0} ?data-aside=${!play.play}>
      <p class="situation" data-side=${possession}
        >${possession && teamName(game, possession)}${situation && html`<span>${situation}</span>`}</p>
      <p class="telling">${play.words}${missingSpots(play)}</p>
      <div class="play-tools">
        ${points ? html`<span class="tag good">${score.home}–${score.away}</span>` : flag}
        ${replayButton(game.id, play)}${amend}
      </div>
    </li>`;
  });
  return section(
    "Play-by-play",
    "plays",
    plays,
    csvLink("Play-by-play", `/api/games/${game.id}/csv`),
  );
}

/** @param {Api.PlayLine[]} plays @param {(play: Api.PlayLine) => View} item */
function byPeriod(plays, item) {
  return runsOf(plays, (play) => play.period_name).map(
    ([period, run]) => html`<h3 class="eyebrow">${period}</h3><ol>${run.map(item)}</ol>`,
  );
}

/** @param {Api.GameDetail} game @param {Api.WeighInSheet} weighed */
function weighIn({ id, teams }, weighed) {
  const sheets = SIDES.map(
    (side) => html`<div class="sheet" data-side=${side}>
      ${sheetHead(weighed, side, html`<h3 class="team-fill">${teams[side].name}</h3>`)}
      ${sheetBody(weighed, side)}
    </div>`,
  );
  const content = html`<p class="muted">${limitWords(weighed.limit)}</p>
    <div class="pair">${sheets}</div>`;
  return section("Weigh-in", "weighed", content, [
    html`<a class="button quiet" href=${linkTo("/weigh-in", { game: id })}>Signature sheet</a>`,
    csvLink("Weigh-in", `/api/games/${id}/weigh-in.csv`),
  ]);
}
