// Every season and tournament.

import { get } from "../../common/api.js";
import { followedResults } from "../../common/following.js";
import { html } from "../../common/page.js";

const NONE = html`<div class="card stack none">
  <h2>No seasons or tournaments yet</h2>
  <p class="muted">Pick the teams and a shape. The schedule, the standings and the bracket follow.</p>
</div>`;

export function listView() {
  const loaded = followedResults(() => get("/api/competitions"));
  const body = (/** @type {Api.CompetitionList} */ { competitions }) => {
    const putAway = competitions.filter((each) => each.put_away);
    return [
      competitions.length === 0 && NONE,
      cards(competitions.filter((each) => !each.put_away)),
      putAway.length > 0 && html`<details><summary>Put away</summary>${cards(putAway)}</details>`,
    ];
  };
  return () => html`${loaded.errorLine()}<div class="stack">
    <div class="masthead">
      <h1>Competitions</h1>
      <a class="button primary no-print" href="/competitions?new">Set one up</a>
    </div>
    ${loaded.value && body(loaded.value)}
  </div>`;
}

/** @param {Api.ListedCompetition[]} competitions */
function cards(competitions) {
  const links = competitions.map(
    ({ id, name, teams, champion, stage_name: stage, played, matchups }) =>
      html`<a class="card" href="/competitions?id=${id}">
        <b>${name}</b>
        <span class="muted">${teams} teams</span>
        <span>${champion ? `Champion: ${champion}` : `${stage}: ${played} of ${matchups} played`}</span>
      </a>`,
  );
  return html`<div class="cards listed">${links}</div>`;
}
