// A game's statistics: both teams' totals, and their players' lines.

import { counted, numeral } from "../../common/numerals.js";
import { html, styles } from "../../common/page.js";
import { playerTables } from "../../common/players.js";
import { minutesAndSeconds } from "../../common/situation.js";
import { SIDES } from "../../common/teams.js";
import { csvLink, section, teamName, wasEntered } from "./parts.js";

/** @param {Api.GameDetail} game */
export function teamTotals(game) {
  const { home, away } = game.totals;
  // A game may have kept no yardage or kinds of play, or run no set-up clocks.
  // Zeros would misreport it.
  const hasYards = keptYardage(game);
  const ofKnownKind = (/** @type {Api.Totals} */ team) =>
    team.runs + team.pass_attempts + team.times_sacked;
  const known = ofKnownKind(home) + ofKnownKind(away);
  const unknown = home.plays + away.plays - known;
  /** @param {keyof Api.Totals} key */
  const hasAny = (key) => Boolean(home[key] || away[key]);
  /** @type {(title: string, key: Exclude<keyof Api.Totals, "assumed">, write?: (value: number) => string) => View} */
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
      ${row("Penalties", "penalties")}
      ${hasYards && row("Penalty yards", "penalty_yards")}
      ${hasAny("setup_seconds") && row("Set-up time", "setup_seconds", minutesAndSeconds)}
    </tbody>
  </table>`;
  const note =
    known > 0 &&
    unknown > 0 &&
    html`<p class="muted totals-note">
    Runs and passes leave out ${counted(unknown, "play")} of no known kind.</p>`;
  const download = csvLink("Team totals", `/api/games/${game.id}/totals.csv`);
  return section("Team totals", "totals", [table, note], download);
}

/** Nothing, if no player has been named. @param {Api.GameDetail} game */
export function players(game) {
  const lines = game.players;
  if (!lines?.home.length && !lines?.away.length) return null;
  const none = html`<p class="muted">No player has been named.</p>`;
  const teams = SIDES.map(
    (side) => html`<div>
      <h3>${teamName(game, side)}</h3>
      ${lines[side].length ? playerTables(lines[side], keptYardage(game)) : none}
    </div>`,
  );
  const download = csvLink("Players", `/api/games/${game.id}/players.csv`);
  return section("Players", "players", html`<div class="pair">${teams}</div>`, download);
}

/** @param {Api.GameDetail} game */
function keptYardage(game) {
  return wasEntered(game) || game.plays.some((play) => play.yards != null);
}
