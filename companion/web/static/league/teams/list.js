// Every team, with a filter.

import { followed } from "../../common/following.js";
import { button, labeled } from "../../common/forms.js";
import { counted } from "../../common/numerals.js";
import { html, redraw, repeat, styles } from "../../common/page.js";
import { savedTeams } from "./saved.js";
import { openNewTeam } from "./team-forms.js";

const NO_TEAMS = html`<div class="card stack no-teams">
  <h2>No teams yet</h2>
  <p class="muted">Make one here, or name one in a new game.</p>
</div>`;

export function listView() {
  const list = followed(savedTeams);
  let sought = "";
  const seek = (/** @type {On<HTMLInputElement>} */ event) => {
    sought = event.currentTarget.value;
    redraw();
  };
  const body = (/** @type {Api.ListedTeam[]} */ teams) => {
    const words = searchable(sought).split(/\s+/).filter(Boolean);
    const found = teams.filter(({ name, short_name, coach }) =>
      words.every((word) => searchable(`${name} ${short_name} ${coach ?? ""}`).includes(word)),
    );
    return html`<div class="team-filter no-print">
        ${labeled("Find a team or a coach", html`<input type="search" autocomplete="off" @input=${seek}>`)}
        <p class="muted" role="status"
          >${words.length > 0 && `${found.length} of `}${counted(teams.length, "team")}</p>
      </div>
      <ul class="team-list">${repeat(found, (team) => team.id, teamCard)}</ul>`;
  };
  return () => html`${list.errorLine()}
    <div class="stack">
      <div class="masthead">
        <h1>Teams</h1>
        ${button("New team", openNewTeam, "primary no-print")}
      </div>
      ${list.value && (list.value.length ? body(list.value) : NO_TEAMS)}
    </div>`;
}

/** @param {Api.ListedTeam} team */
function teamCard({ id, name, coach, color }) {
  return html`<li>
    <a class="card team-card" href="/teams?team=${id}" ${styles({ "--team": color ?? "var(--edge)" })}>
      <b class="team-name"><span class="swatch"></span>${name}</b>
      ${coach && html`<span class="muted">${coach}</span>`}
    </a>
  </li>`;
}

/** Without case, accents or punctuation, which are slow to type on a phone. @param {string} text */
function searchable(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\p{P}]/gu, "")
    .toLowerCase();
}
