// One team: who it is, its record, its weigh-in, its roster, its players' careers and its games.

import { BoxError, get, post } from "../../common/api.js";
import { followed } from "../../common/following.js";
import { button } from "../../common/forms.js";
import { html, styles } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { teamLogo } from "../../posts/team-logo.js";
import { section } from "../games/parts.js";
import { results } from "../games/results.js";
import { careersSection } from "./careers.js";
import { rosterSection } from "./roster.js";
import { openMerge, openTeamChanges } from "./team-forms.js";

const unmerging = new Action();

/** @param {string} id */
export function teamView(id) {
  const isAnId = /^[\w-]{1,64}$/.test(id);
  const team = followed(async () => {
    if (!isAnId) throw new BoxError("There is no such team.", "not_found", 404);
    const reply = await get("/api/teams/{id}", { id });
    if (reply.id !== id) {
      // It has been merged, and the page is now the other team's.
      id = reply.id;
      history.replaceState(null, "", `/teams?team=${id}`);
    }
    document.title = `${reply.name} · Electric Football Companion`;
    return reply;
  });
  const refresh = () => team.refresh();
  const logo = isAnId ? teamLogo(id) : () => null;
  const tools = (/** @type {Api.TeamDetail} */ shown) => html`<div class="row">
    ${button("Edit", () => openTeamChanges(shown, refresh), "quiet")}
    ${button("Merge", () => openMerge(shown, refresh), "quiet")}
    ${button("Print", () => print(), "quiet")}
  </div>`;
  const body = (/** @type {Api.TeamDetail} */ shown) => [
    nameplate(shown),
    logo(),
    shown.merged.length > 0 && merged(shown.merged, refresh),
    weighIn(shown),
    rosterSection(shown, refresh),
    careersSection(shown, refresh),
    games(shown.games),
  ];
  return () => html`${team.errorLine()}
    <div class="stack">
      <div class="masthead no-print">
        <a class="button quiet" href="/teams">All teams</a>${team.value && tools(team.value)}
      </div>
      ${team.value ? body(team.value) : html`<h1>Team</h1>`}
    </div>`;
}

/** @param {Api.TeamDetail} team */
function nameplate({ name, coach, color, record }) {
  const figures = {
    Won: record.won,
    Lost: record.lost,
    Tied: record.tied,
    "Points for": record.points_for,
    Against: record.points_against,
  };
  return html`<section class="card nameplate" aria-label="Record"
    ${styles({ "--team": color ?? "var(--line)" })}>
    <div>
      <h1>${name}</h1>
      ${coach && html`<p class="muted">Coached by ${coach}</p>`}
    </div>
    <dl>${Object.entries(figures).map(
      ([title, count]) => html`<div><dt>${title}</dt><dd>${count}</dd></div>`,
    )}</dl>
  </section>`;
}

/** @param {Api.ListedTeam[]} teams @param {() => Promise<void>} refresh */
function merged(teams, refresh) {
  const lines = teams.map(({ id, name }) => {
    const takeBack = (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && // the next team's button moves up under a double tap
      unmerging.run(async () => {
        await post("/api/teams/{id}/merge", { into: null }, { id });
        await refresh();
      });
    return html`<li>
      <p><b>${name}</b> has been merged into this team.</p>
      <button class="button quiet" aria-label="Take back the merge of ${name}" @click=${takeBack}
        >Take back</button>
    </li>`;
  });
  return html`<div class="card merged no-print"><ul>${lines}</ul>${unmerging.errorLine()}</div>`;
}

/** @param {Api.TeamDetail} team */
function weighIn({ id, weigh_in: { standing } }) {
  const words = html`<p class="clearance" data-cleared=${standing.cleared}>${standing.words}</p>`;
  const link = html`<a class="button quiet" href="/weigh-in?team=${id}">Open the weigh-in</a>`;
  return section("Weigh-in", "", words, link);
}

/** @param {Api.ListedGame[]} played */
function games(played) {
  return played.length
    ? results(played)
    : html`<p class="muted">This team has played no game yet.</p>`;
}
