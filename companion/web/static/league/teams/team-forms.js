// Making a team, changing it, and merging it into another.

import { post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { labeled } from "../../common/forms.js";
import { html, redraw } from "../../common/page.js";
import { savedTeams } from "./saved.js";

// A color input cannot be empty. This stands for none.
const NO_COLOR = "#808080";

export function openNewTeam() {
  openForm(
    "New team",
    () => nameFields(),
    "Make it",
    async (_, given) => {
      const { id } = await post("/api/teams", given);
      location.assign(`/teams?team=${id}`);
    },
  );
}

/** @param {Api.TeamDetail} team @param {() => unknown} refresh */
export function openTeamChanges(team, refresh) {
  const note = html`<p class="muted">A new name shows in all the team’s games. A new coach
    begins with its next game.</p>`;
  const earlier =
    team.former_coaches.length > 0 &&
    html`<label class="row"><input type="checkbox" name="coached_all_games"
      >Give this coach the games of ${[...new Set(team.former_coaches)].join(" and ")} too</label>`;
  openForm(
    "Edit this team",
    () => [nameFields(team), lookFields(team), note, earlier],
    "Save",
    async ({ coached_all_games: hasAll }, changed) => {
      if (!Object.keys(changed).length) return;
      const changes = { ...withColor(changed), coached_all_games: Boolean(hasAll) };
      await post("/api/teams/{id}", changes, { id: team.id });
      refresh();
    },
  );
}

/** @param {Api.ListedTeam} team @param {() => unknown} refresh */
export function openMerge({ id, name }, refresh) {
  /** @type {Api.ListedTeam[]} */
  let others = [];
  let prompt = "Reading the teams…";
  savedTeams()
    .then(
      (teams) => {
        others = teams.filter((each) => each.id !== id);
        prompt = others.length ? "Choose a team" : "There is no other team";
      },
      (error) => {
        prompt = error.message;
      },
    )
    .then(redraw);
  const body = () => html`<p>If <b>${name}</b> is another spelling of a team, give its games to that
      team. You can take the merge back on that team’s page.</p>
    ${labeled(
      "Merge into",
      html`<select name="into" required>
      <option value="">${prompt}</option>
      ${others.map((each) => html`<option value=${each.id}>${each.name}</option>`)}
    </select>`,
    )}`;
  openForm("Merge this team", body, "Merge it", async ({ into }) => {
    await post("/api/teams/{id}/merge", { into }, { id });
    refresh();
  });
}

/** @param {Api.ListedTeam} [team] */
function nameFields(team) {
  return [
    labeled("Name", html`<input name="name" value=${team?.name} autocomplete="off" required>`),
    labeled("Coach", html`<input name="coach" value=${team?.coach} autocomplete="off">`),
  ];
}

/** @param {Api.ListedTeam} team */
function lookFields(team) {
  return [
    labeled(
      "Short name",
      html`<input name="short_name" value=${team.short_name} autocomplete="off"
      placeholder="For the box’s display">`,
    ),
    labeled("Color", html`<input type="color" name="color" value=${team.color ?? NO_COLOR}>`),
    html`<p class="muted"><button class="button quiet" type="button" @click=${clearColor}>No color</button>
      Gray stands for none. If two teams’ colors are alike, the away team plays in another.</p>`,
  ];
}

/** @param {On<HTMLButtonElement>} event */
function clearColor({ currentTarget: { form } }) {
  if (form) form.color.value = NO_COLOR;
}

/** @param {Partial<Record<string, string>>} fields */
function withColor(fields) {
  return fields.color === NO_COLOR ? { ...fields, color: null } : fields;
}
