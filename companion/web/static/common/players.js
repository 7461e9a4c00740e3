// Players' lines, in a table for each part of the game: a box score's, or a career's.

import { numeral } from "./numerals.js";
import { html } from "./page.js";

/** @typedef {Exclude<keyof Api.PlayerLine, "number" | "name" | "assumed">} Group */
/**
 * @template Line
 * @typedef {{ short: string, title: string, of: (line: Line) => number | string, needsYards?: true }}
 *   Column
 */

/** @type {Column<{ yards: number }>} */
const YARDS = { short: "Yds", title: "Yards", of: (line) => line.yards, needsYards: true };
/** @type {Column<{ longest: number }>} */
const LONGEST = { short: "Long", title: "Longest", of: (line) => line.longest, needsYards: true };
/** @type {Column<{ touchdowns: number }>} */
const TOUCHDOWNS = { short: "TD", title: "Touchdowns", of: (line) => line.touchdowns };
/** @type {Column<{ interceptions: number }>} */
const INTERCEPTIONS = { short: "Int", title: "Interceptions", of: (line) => line.interceptions };

const TABLES = [
  table("passing", (line) => [line.yards, line.attempts], [
    {
      short: "C/A",
      title: "Completions and attempts",
      of: (line) => `${line.completions}/${line.attempts}`,
    },
    YARDS,
    TOUCHDOWNS,
    INTERCEPTIONS,
    { short: "Sk", title: "Times sacked", of: (line) => line.sacks },
    {
      short: "Rtg",
      title: "Passer rating",
      of: (line) => line.rating?.toFixed(1) ?? "–",
      needsYards: true,
    },
  ]),
  table("rushing", (line) => [line.yards, line.attempts], [
    { short: "Att", title: "Attempts", of: (line) => line.attempts },
    YARDS,
    TOUCHDOWNS,
    LONGEST,
  ]),
  table("receiving", (line) => [line.yards, line.receptions], [
    { short: "Rec", title: "Receptions", of: (line) => line.receptions },
    YARDS,
    TOUCHDOWNS,
    LONGEST,
  ]),
  table("defense", (line) => [line.tackles, line.interceptions], [
    { short: "Tkl", title: "Tackles", of: (line) => line.tackles },
    { short: "Sk", title: "Sacks", of: (line) => line.sacks },
    INTERCEPTIONS,
  ]),
  table("kicking", (line) => [line.field_goals_made, line.extra_points_made], [
    {
      short: "FG",
      title: "Field goals made and tried",
      of: (line) => `${line.field_goals_made}/${line.field_goals_tried}`,
    },
    {
      short: "XP",
      title: "Extra points made and tried",
      of: (line) => `${line.extra_points_made}/${line.extra_points_tried}`,
    },
  ]),
  table("returns", (line) => [line.yards, line.returns], [
    { short: "Ret", title: "Returns", of: (line) => line.returns },
    YARDS,
    TOUCHDOWNS,
    LONGEST,
  ]),
];

/**
 * Where no yardage was kept, zeros would misreport it, so its columns are left out.
 * @param {Api.PlayerLine[]} players @param {boolean} hasYards
 */
export function playerTables(players, hasYards, keepsOrder = false) {
  return TABLES.map((view) => view(players, hasYards, keepsOrder));
}

/** Such as "#12 Reed". A typed line may have no number. @param {{ number: string, name?: string }} player */
export function playerLabel({ number, name }) {
  return `${number && `#${number}`} ${name ?? ""}`.trim();
}

/**
 * The best come first: by the first figure of `merit`, and then by the second.
 * @template {Group} Name @param {Name} group
 * @param {(line: NonNullable<Api.PlayerLine[Name]>) => [number, number]} merit
 * @param {Column<NonNullable<Api.PlayerLine[Name]>>[]} allColumns
 */
function table(group, merit, allColumns) {
  return (
    /** @type {Api.PlayerLine[]} */ players,
    /** @type {boolean} */ hasYards,
    keepsOrder = false,
  ) => {
    const found = players.flatMap((player) => {
      const line = player[group];
      return line ? [{ player, line, merit: merit(line) }] : [];
    });
    if (!keepsOrder)
      found.sort((one, other) => other.merit[0] - one.merit[0] || other.merit[1] - one.merit[1]);
    const columns = allColumns.filter((column) => hasYards || !column.needsYards);
    const headings = columns.map(
      ({ short, title }) =>
        html`<th scope="col" class="number"><abbr title=${title}>${short}</abbr></th>`,
    );
    const rows = found.map(
      ({ player, line }) => html`<tr>
        <th scope="row">${playerLabel(player)}</th>
        ${columns.map((column) => html`<td class="number">${numeral(column.of(line))}</td>`)}
      </tr>`,
    );
    return (
      rows.length > 0 &&
      html`<table class="player-lines" aria-label=${group}>
        <thead><tr><th scope="col">${group}</th>${headings}</tr></thead>
        <tbody>${rows}</tbody>
      </table>`
    );
  };
}
