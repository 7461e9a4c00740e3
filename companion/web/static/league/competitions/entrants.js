// The teams: one comes late, stands in for another, or withdraws.

import { get } from "../../common/api.js";
import { button, labeled } from "../../common/forms.js";
import { html, redraw } from "../../common/page.js";
import { section, teamLink } from "../games/parts.js";
import { openChange } from "./change-form.js";
import { select } from "./fields.js";

/** @typedef {Api.CompetitionDetail} Detail */

const ROUTE = "/api/competitions/{id}/teams";

/** @param {Detail} detail @param {() => unknown} refresh */
export function entrantsCard(detail, refresh) {
  const teams = detail.teams.map((team) => {
    const { name, id, conference, division, withdrawn, replaced_by: standIn } = team;
    const tool = (/** @type {string} */ verb, /** @type {() => unknown} */ act) =>
      html`<button class="button quiet" aria-label="${verb} ${name}" @click=${act}>${verb}</button>`;
    const verb = withdrawn ? "Bring back" : "Withdraw";
    const withdraw = () =>
      openChange({
        id: detail.id,
        title: `${verb} ${name}`,
        verb: "Yes",
        route: "/api/competitions/{id}/withdraw",
        body: () => ({ team: name, withdrawn: !withdrawn }),
        done: refresh,
      });
    const tools = html`<span class="row no-print">
      ${tool("Replace", () => openStandIn(detail, refresh, { old: name }))}${tool(verb, withdraw)}
    </span>`;
    return html`<li>
      <span>${teamLink(id, name)} <span class="muted">${conference} ${division}</span></span>
      ${standIn ? html`<span class="muted">Replaced by ${standIn}</span>` : tools}
    </li>`;
  });
  const add = button("Add a team", () => openLateTeam(detail, refresh), "quiet");
  return section("Teams", "entrants", html`<ol>${teams}</ol>`, add);
}

/** For a sheet's preview. @param {Detail} detail @param {string[]} names @param {() => unknown} done */
export function newTeamOffers(detail, names, done) {
  return names.map(
    (name) => html`<div class="card notice">
      <p><b>${name}</b> is not in this competition. If it is one of your teams under another
        spelling, mend the sheet and import it again.</p>
      <div class="row">
        ${button(`Add ${name}`, () => openLateTeam(detail, done, name))}
        ${button("It is a stand-in", () => openStandIn(detail, done, { name }), "quiet")}
      </div>
    </div>`,
  );
}

/** @param {Detail} detail @param {() => unknown} done */
function openLateTeam({ id, teams }, done, name = "") {
  const all = teams.map(({ conference, division }) => JSON.stringify({ conference, division }));
  const groups = [...new Set(all)].sort().map((group) => {
    const words = Object.values(JSON.parse(group)).join(" ").trim();
    return [group, words || "None"];
  });
  const nameField = teamField("Team", name);
  openChange({
    id,
    title: "Add a team",
    verb: "Add it",
    route: ROUTE,
    fields: () => [
      nameField(),
      groups.length > 1 && select("Pool or division", "group", [["{}", "The smallest"], ...groups]),
    ],
    body: (fields) => ({ add: { name: fields.name, ...JSON.parse(fields.group ?? "{}") } }),
    done,
  });
}

/** @param {Detail} detail @param {() => unknown} done @param {{ old?: string, name?: string }} known */
function openStandIn({ id, teams }, done, { old, name = "" }) {
  const playing = teams.filter((team) => !team.replaced_by).map((team) => [team.name]);
  const nameField = teamField("The stand-in", name);
  const records = [
    ["", "Starts with no record"],
    ["inherits", "Inherits the other's record"],
  ];
  openChange({
    id,
    title: old ? `Replace ${old}` : "A stand-in",
    verb: "Replace it",
    route: ROUTE,
    fields: () => [
      nameField(),
      !old && select("In place of", "old", playing),
      select("In the standings, it", "record", records),
      html`<p class="muted">It takes the open games. Those that have begun stand as they are.</p>`,
    ],
    body: (fields) => ({
      replace: old ?? fields.old,
      with: { name: fields.name },
      inherit: Boolean(fields.record),
    }),
    done,
  });
}

/** It suggests the saved teams, once they have come. @param {string} label @param {string} name */
function teamField(label, name) {
  /** @type {View} */
  let saved = [];
  const suggest = (/** @type {Api.TeamList} */ { teams }) => {
    saved = teams.map((team) => html`<option value=${team.name}></option>`);
    redraw();
  };
  get("/api/teams").then(suggest, () => {}); // without them, the name is typed in full
  const input = html`<input name="name" value=${name} list="saved-teams" maxlength="40"
    autocomplete="off" required>`;
  return () => html`${labeled(label, input)}<datalist id="saved-teams">${saved}</datalist>`;
}
