// The standings, which say why each tie was broken; and the leading players.

import { signed } from "../../common/numerals.js";
import { html } from "../../common/page.js";
import { playerLabel } from "../../common/players.js";
import { section } from "../games/parts.js";

/** @typedef {{ title: string, rows: Api.StandingRow[] }} Table */

/** The latest stage's first. @param {Api.CompetitionDetail} detail @returns {Table[]} */
export function tablesOf({ stages, standings }) {
  const ranked = stages.filter((stage) => stage.tables.length).reverse();
  if (!ranked.length) return [{ title: "Standings", rows: standings }];
  return ranked.flatMap((stage) =>
    stage.tables.map(({ name, rows }) => {
      const title = [(ranked.length > 1 || !name) && stage.name, name].filter(Boolean).join(": ");
      return { title, rows };
    }),
  );
}

/** @param {Table} table @param {Api.EntrantDetail[]} teams @param {number} [first] its first row's place */
export function standingsCard({ title, rows }, teams, first = 1) {
  const byPoints = rows.some((row) => row.points !== null);
  /** @type {[string, string, (row: Api.StandingRow) => View][]} */
  const columns = [
    ["W", "Won", (row) => row.wins],
    ["L", "Lost", (row) => row.losses],
    ["T", "Tied", (row) => row.ties],
    byPoints
      ? ["Pts", "Points", (row) => row.points]
      : ["Pct", "Share won", (row) => row.share.toFixed(3).replace(/^0/, "")],
    ["PF", "Points for", (row) => row.points_for],
    ["+/−", "Point difference", (row) => signed(row.points_for - row.points_against)],
  ];
  const tags = new Map(
    teams.map((team) => [team.name, team.replaced_by ? "Replaced" : team.withdrawn && "Withdrew"]),
  );
  const headings = columns.map(
    ([short, words]) =>
      html`<th scope="col" class="number"><abbr title=${words}>${short}</abbr></th>`,
  );
  const lines = rows.map(
    (row, place) => html`<tbody>
      <tr>
        <th scope="row"><small>${first + place}</small> ${row.team}
          ${tags.get(row.team) && html`<span class="tag">${tags.get(row.team)}</span>`}</th>
        ${columns.map(([, , value]) => html`<td class="number">${value(row)}</td>`)}
      </tr>
      ${row.why && html`<tr><td class="why" colspan=${columns.length + 1}>${row.why}</td></tr>`}
    </tbody>`,
  );
  const head = html`<thead><tr><th scope="col">Team</th>${headings}</tr></thead>`;
  const table = html`<div class="sideways" tabindex="0"><table>${head}${lines}</table></div>`;
  return section(title, "ranking", table);
}

/** One for each group that has a line. @param {Api.LeadingPlayers} leading */
export function leaderCards(leading, most = Infinity) {
  const groups = Object.entries(leading).filter(([, players]) => players.length);
  return groups.map(([group, players]) => {
    const lines = players.slice(0, most).map(
      ({ number, name, team, words }) => html`<li>
        <span><b>${playerLabel({ number, name })}</b> <span class="muted">${team}</span></span><span>${words}</span>
      </li>`,
    );
    const title = group[0].toUpperCase() + group.slice(1).replace("_", " ");
    return section(title, "leading", html`<ol>${lines}</ol>`);
  });
}
