// A competition, cut into screens.

import { html } from "../../common/page.js";
import { drawing, treesOf } from "../competitions/bracket.js";
import { currentRound, roundCards, roundsOf } from "../competitions/rounds.js";
import { leaderCards, standingsCard, tablesOf } from "../competitions/standings.js";

/** @typedef {{ name: string, view: () => View }} Slide */

const MATCHUPS_A_SLIDE = 16;
const ROWS_A_TABLE = 8;
const MOST_LEADERS = 3;
const MOST_IN_A_BRACKET = 17; // beyond that, its earlier or later rounds are left out

/** @param {Api.CompetitionDetail} detail @param {Api.LeadingPlayers} leading @returns {Slide[]} */
export function slidesOf(detail, leading) {
  const leaders = leaderCards(leading, MOST_LEADERS);
  const champion = html`<p class="card champion"><span>Champion</span>${detail.champion}</p>`;
  return [
    ...(detail.champion ? [{ name: "Champion", view: () => champion }] : []),
    ...schedule(detail),
    ...treesOf(detail.matchups).map(({ title, matchups }) => ({
      name: title,
      view: () => drawing({ title, matchups: withinReach(matchups) }),
    })),
    ...(detail.stages.some((stage) => stage.tables.length) ? standings(detail) : []),
    ...chunks(leaders, 4).map((cards) => ({ name: "Leaders", view: () => sideBySide(cards) })),
  ];
}

/** The round that is being played, and the one before it. @param {Api.CompetitionDetail} detail */
function schedule({ matchups }) {
  const rounds = roundsOf(matchups);
  const at = rounds.indexOf(currentRound(rounds) ?? rounds[0]);
  return rounds
    .slice(Math.max(at - 1, 0), at + 1)
    .reverse()
    .flatMap((round) =>
      chunks(round.matchups, MATCHUPS_A_SLIDE).map((matchups) => ({
        name: "Schedule",
        view: () => roundCards([{ ...round, matchups }]),
      })),
    );
}

/** @param {Api.CompetitionDetail} detail */
function standings(detail) {
  const cards = tablesOf(detail).flatMap(({ title, rows }) =>
    chunks(rows, ROWS_A_TABLE).map((part, at) =>
      standingsCard({ title, rows: part }, detail.teams, 1 + at * ROWS_A_TABLE),
    ),
  );
  return chunks(cards, 2).map((pair) => ({ name: "Standings", view: () => sideBySide(pair) }));
}

/** As many whole rounds as can be read across a room. @param {Api.MatchupDetail[]} matchups */
function withinReach(matchups) {
  const rounds = roundsOf(matchups);
  const tooMany = () => rounds.flatMap((round) => round.matchups).length > MOST_IN_A_BRACKET;
  while (rounds.length > 1 && tooMany()) {
    if (rounds[0] === currentRound(rounds)) rounds.pop();
    else rounds.shift();
  }
  return rounds.flatMap((round) => round.matchups);
}

/** @param {View[]} cards */
function sideBySide(cards) {
  return html`<div class="side-by-side">${cards}</div>`;
}

/** @template Item @param {Item[]} items @param {number} size */
export function chunks(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}
