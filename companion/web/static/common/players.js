// Players' lines, in a table for each part of the game: a box score's, or a career's.

import { glossary } from "./glossary.js";
import { numeral } from "./numerals.js";
import { html } from "./page.js";

/** @typedef {Exclude<keyof Api.PlayerLine, "number" | "name" | "assumed">} GroupName */
/** @typedef {Record<string, number | null>} Counts */

const MOST_LENGTHS = 8; // a career has too many field goals to list

export const ASSUMED = html`<abbr class="assumed" title="Rests on an assumed spot">*</abbr>`;
export const ASSUMED_NOTE = html`<p class="muted assumed-note">* Rests on an assumed spot.
  Amend the play to say where the ball was caught or fumbled.</p>`;

/**
 * Where no yardage was kept, zeros would misreport it, so its columns are left out.
 * @param {Api.PlayerLine[]} players @param {boolean} hasYards
 */
export function playerTables(players, hasYards, keepsOrder = false) {
  // All returns together are news only for games from before they were counted apart.
  const hasOtherReturns = players.some(
    ({ returns, kick_returns: kicks, punt_returns: punts }) =>
      (returns?.returns ?? 0) > (kicks?.returns ?? 0) + (punts?.returns ?? 0),
  );
  const groups = glossary().groups.filter(({ name }) => name !== "returns" || hasOtherReturns);
  return [
    groups.map((group) => table(group, players, hasYards, keepsOrder)),
    players.some((player) => player.assumed?.length) && ASSUMED_NOTE,
  ];
}

/** Such as "#12 Reed". A typed line may have no number. @param {{ number: string, name?: string }} player */
export function playerLabel({ number, name }) {
  return `${number && `#${number}`} ${name ?? ""}`.trim();
}

/** @param {Api.Group} group @param {Api.PlayerLine[]} players @param {boolean} hasYards */
function table(group, players, hasYards, keepsOrder = false) {
  const found = players.flatMap((player) => {
    const counts = /** @type {Counts | null} */ (player[/** @type {GroupName} */ (group.name)]);
    return counts ? [{ player, counts }] : [];
  });
  const rankedBy = keepsOrder ? [] : group.ranked_by;
  found.sort(
    (one, other) =>
      rankedBy.map((n) => Number(other.counts[n]) - Number(one.counts[n])).find(Boolean) ?? 0,
  );
  const columns = group.statistics.filter((each) => each.short && (hasYards || !each.needs_spots));
  const headings = columns.map(
    ({ short, title }) =>
      html`<th scope="col" class="number"><abbr title=${title}>${short}</abbr></th>`,
  );
  const rows = found.map(({ player, counts }) => {
    const cells = columns.map((column) => {
      const mark = column.needs_spots && player.assumed?.includes(group.name) && ASSUMED;
      return html`<td class="number">${written(column, counts)}${mark}</td>`;
    });
    const lengths = (group.name === "kicking" && player.kicking?.lengths) || [];
    const kicks =
      lengths.length > 1 &&
      lengths.length <= MOST_LENGTHS &&
      html` <span class="muted" title="Field goals, in yards">(${lengths.join(", ")})</span>`;
    return html`<tr><th scope="row">${playerLabel(player)}${kicks}</th>${cells}</tr>`;
  });
  return (
    rows.length > 0 &&
    html`<table class="player-lines" aria-label=${group.title.toLowerCase()}>
      <thead><tr><th scope="col">${group.title}</th>${headings}</tr></thead>
      <tbody>${rows}</tbody>
    </table>`
  );
}

/** @param {Api.Statistic} statistic @param {Counts} counts */
function written({ name, out_of: outOf, combines }, counts) {
  const count = counts[name];
  // A kicker may have made no field goal, and a typed line may not give the longest.
  const hasNoLongest = name === "longest" && !count && (counts.yards ?? 1) > 0;
  if (count === null || hasNoLongest) return "–";
  if (outOf) return `${count}/${counts[outOf]}`;
  return numeral(combines === "derived" ? count.toFixed(1) : count);
}
