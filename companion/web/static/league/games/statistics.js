// A game's statistics: both teams' totals, and their players' lines, whole or by half.

import { counted, numeral } from "../../common/numerals.js";
import { html, redraw, styles } from "../../common/page.js";
import { ASSUMED, ASSUMED_NOTE, playerTables } from "../../common/players.js";
import { minutesAndSeconds } from "../../common/situation.js";
import { SIDES } from "../../common/teams.js";
import { csvLink, section, teamName, wasEntered } from "./parts.js";

/** @typedef {Exclude<keyof Api.Totals, "assumed">} Key */

/** The name of the half that both sections show, or "" for the whole game. */
let chosenHalf = "";

/** @param {Api.GameDetail} game */
export function teamTotals(game) {
  const { totals } = shownPart(game);
  const { home, away } = totals;
  // A game may have kept no yardage or kinds of play, or run no set-up clocks.
  // Zeros would misreport it.
  const hasYards = keptYardage(game);
  const ofKnownKind = (/** @type {Api.Totals} */ team) =>
    team.runs + team.pass_attempts + team.times_sacked;
  const known = ofKnownKind(home) + ofKnownKind(away);
  const unknown = home.plays + away.plays - known;
  /** @param {Key} key */
  const hasAny = (key) => Boolean(home[key] || away[key]);
  /** @param {Side} side @param {Key} key */
  const mark = (side, key) => totals[side].assumed?.includes(key) && ASSUMED;
  /** @param {string} title @param {(side: Side) => View} cell */
  const line = (title, cell) => {
    const [left, right] = SIDES.map(
      (side) => html`<td data-side=${side}><div>${cell(side)}</div></td>`,
    );
    return html`<tr>${left}<th scope="row">${title}</th>${right}</tr>`;
  };
  /** @type {(title: string, key: Key, write?: (value: number) => string) => View} */
  const row = (title, key, write = numeral) =>
    line(title, (side) => {
      const value = totals[side][key];
      const share = styles({ "--share": value / Math.max(home[key], away[key]) });
      const bar = value > 0 && html`<span class="bar" ${share}></span>`;
      return html`<b>${write(value)}${mark(side, key)}</b>${bar}`;
    });
  /** As in "Punts–yards 3–120". @type {(title: string, key: Key, what: string, second: Key) => View} */
  const pair = (title, key, what, second) => {
    if (!hasAny(key)) return null;
    if (what === "yards" && !hasYards) return row(title, key);
    const both = (/** @type {Side} */ side) =>
      html`<b>${totals[side][key]}–${parenthesized(totals[side][second])}${mark(side, second)}</b>`;
    return line(`${title}–${what}`, both);
  };
  /** @type {(title: string, key: Key, tries: Key) => View} */
  const outOf = (title, key, tries) =>
    hasAny(tries) &&
    line(title, (side) => html`<b>${totals[side][key]}/${totals[side][tries]}</b>`);
  const table = html`<table>
    <thead><tr>
      <th scope="col">${teamName(game, "home")}</th>
      <td></td>
      <th scope="col">${teamName(game, "away")}</th>
    </tr></thead>
    <tbody>
      ${row("Plays", "plays")}
      ${hasYards && row("Yards", "yards")}
      ${
        known > 0 && [
          row("Runs", "runs"),
          hasYards && row("Rushing yards", "rushing_yards"),
          row("Passes", "pass_attempts"),
          row("Completions", "completions"),
          hasAny("interceptions_thrown") && row("Intercepted", "interceptions_thrown"),
          hasAny("times_sacked") && row("Times sacked", "times_sacked"),
          hasAny("sack_yards") && row("Lost to sacks", "sack_yards"),
          hasYards && row(hasAny("sack_yards") ? "Net passing" : "Passing yards", "passing_yards"),
        ]
      }
      ${(hasYards || hasAny("first_downs")) && row("First downs", "first_downs")}
      ${row("Turnovers", "turnovers")}
      ${pair("Fumbles", "fumbles", "lost", "fumbles_lost")}
      ${pair("Punts", "punts", "yards", "punt_yards")}
      ${pair("Punt returns", "punt_returns", "yards", "punt_return_yards")}
      ${pair("Kick returns", "kick_returns", "yards", "kick_return_yards")}
      ${hasAny("interception_return_yards") && row("Int. return yards", "interception_return_yards")}
      ${outOf("Field goals", "field_goals_made", "field_goals_tried")}
      ${outOf("Onside kicks kept", "onside_kicks_recovered", "onside_kicks")}
      ${hasAny("kicks_blocked") && row("Kicks blocked", "kicks_blocked")}
      ${row("Penalties", "penalties")}
      ${hasYards && row("Penalty yards", "penalty_yards")}
      ${hasAny("possession_seconds") && row("Possession", "possession_seconds", minutesAndSeconds)}
      ${hasAny("setup_seconds") && row("Set-up time", "setup_seconds", minutesAndSeconds)}
    </tbody>
  </table>`;
  const note =
    known > 0 &&
    unknown > 0 &&
    html`<p class="muted totals-note">
    Runs and passes leave out ${counted(unknown, "play")} of no known kind.</p>`;
  const download = csvLink("Team totals", `/api/games/${game.id}/totals.csv`);
  const notes = [
    note,
    SIDES.some((side) => totals[side].assumed?.length) && ASSUMED_NOTE,
    !game.halves?.length && game.drives.length > 0 && earlierRelease(game),
  ];
  return section(titled("Team totals", game), "totals", [table, notes], tools(game, download));
}

/** Nothing, if no player has been named. @param {Api.GameDetail} game */
export function players(game) {
  if (SIDES.every((side) => !game.players?.[side].length)) return null;
  const lines = shownPart(game).players;
  const none = html`<p class="muted">No player has been named.</p>`;
  const teams = SIDES.map(
    (side) => html`<div>
      <h3>${teamName(game, side)}</h3>
      ${lines?.[side].length ? playerTables(lines[side], keptYardage(game)) : none}
    </div>`,
  );
  const download = csvLink("Players", `/api/games/${game.id}/players.csv`);
  const content = html`<div class="pair">${teams}</div>`;
  return section(titled("Players", game), "players", content, tools(game, download));
}

/** @param {Api.GameDetail} game @returns {Api.Half | Api.GameDetail} */
function shownPart(game) {
  return game.halves?.find(({ name }) => name === chosenHalf) ?? game;
}

/** @param {string} title @param {Api.GameDetail} game */
function titled(title, game) {
  return shownPart(game) === game ? title : `${title}, ${chosenHalf.toLowerCase()}`;
}

/** The download is of the whole game. @param {Api.GameDetail} game @param {View} download */
function tools(game, download) {
  const choose = (/** @type {On<HTMLSelectElement>} */ { currentTarget }) => {
    chosenHalf = currentTarget.value;
    redraw();
  };
  const parts = ["", ...(game.halves ?? []).map(({ name }) => name)];
  const options = parts.map(
    (name) => html`<option value=${name} .selected=${name === chosenHalf}
      >${name || "Whole game"}</option>`,
  );
  const halves = html`<select aria-label="Part of the game" @change=${choose}>${options}</select>`;
  return [parts.length > 2 && halves, download];
}

/** @param {Api.GameDetail} game */
function earlierRelease({ plays }) {
  const cure = plays.some((play) => play.number) && "Amending any of its plays counts them.";
  return html`<p class="muted totals-note">This game was recorded before punts, fumbles and halves
    were counted. ${cure}</p>`;
}

/** A loss after a dash would read as a gain. @param {number} count */
function parenthesized(count) {
  return count < 0 ? `(${numeral(count)})` : count;
}

/** @param {Api.GameDetail} game */
function keptYardage(game) {
  return wasEntered(game) || game.plays.some((play) => play.yards != null);
}
