// Sets a competition up: its teams and its shape, and then its schedule to look over.

import { get, post, randomId } from "../../common/api.js";
import { Draft } from "../../common/drafts.js";
import { button, fieldsOf, labeled, submitTo } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { counted } from "../../common/numerals.js";
import { controlled, find, html, keyed, onRedraw, redraw } from "../../common/page.js";
import { Action, Loaded } from "../../common/requests.js";
import { importSheet, sheetPicker } from "../../common/sheet-import.js";
import { bracket } from "./bracket.js";
import { withoutItsKey } from "./change-form.js";
import { check, select } from "./fields.js";
import { roundCards, roundsOf } from "./rounds.js";
import {
  inPools,
  moreFields,
  needsPools,
  poolCount,
  SHAPES,
  shapeFields,
  stagesOf,
} from "./shapes.js";
import { StageEditor } from "./stage-editor.js";

const ROUNDS_IN_A_PREVIEW = 20;
const TEAMS_HINT =
  "One on each line, best seed first. A division or pool may follow a comma; or a conference and a division.";

/** @param {string | null} earlier the id of the competition whose next season this is */
export function setupView(earlier) {
  const [reading, previewing, making] = [new Action(), new Action(), new Action()];
  const draft = new Draft(`competition${earlier ?? ""}`);
  let [shape, list, edits] = ["season", "", 0];
  let editor = new StageEditor([{ format: "round_robin" }]);
  /** @type {Loaded<[Api.TeamList, Api.RuleSetList]>} */
  const known = new Loaded(async () => {
    if (earlier && !(known.value || draft.fields)) {
      draft.fields = fieldsFor(await get("/api/competitions/{id}/next-season", { id: earlier }));
    }
    if (draft.fields) {
      [shape, list] = [draft.fields.shape, draft.fields.teams];
      if (draft.fields.stages) editor = new StageEditor(JSON.parse(draft.fields.stages));
    }
    return Promise.all([get("/api/teams"), get("/api/rules")]);
  });
  /** @type {readonly string[]} */
  let warnings = [];
  /** @type {{ plan: Api.CompetitionPlan, detail: Api.CompetitionDetail } | null} */
  let preview = null;

  const edited = (newList = list) => {
    [list, preview, edits, warnings] = [newList, null, edits + 1, []];
    redraw();
    withForm((form) => draft.keep(form));
  };
  const readFile = (/** @type {File} */ file) =>
    reading.run(() =>
      importSheet(
        file,
        (content, query) => post("/api/competition-teams", content, query),
        (/** @type {Api.EntrantsRead} */ read) => edited(asList(read.teams)),
      ),
    );
  const toggle = (/** @type {string} */ line) => {
    const lines = list.split("\n").filter((each) => each.trim());
    edited((lines.includes(line) ? lines.filter((e) => e !== line) : [...lines, line]).join("\n"));
  };
  const showSchedule = submitTo(async (fields) => {
    const askedAt = edits;
    await previewing.run(async () => {
      const read = await post("/api/competition-teams", new Blob([list]), { name: "Teams" });
      const { teams } = /** @type {Api.EntrantsRead} */ (read);
      warnings = read.warnings;
      const { name, rules } = fields;
      const plan = { name, rules, weigh_once: "weigh_once" in fields, id: randomId() };
      const stages = shape === "stages" ? editor.stages : stagesOf(fields, teams.length);
      const pooled = needsPools(stages) ? inPools(teams, Number(fields.pools)) : teams;
      const whole = { ...plan, teams: pooled, stages };
      const detail = await post("/api/competition-preview", whole).catch(withoutItsKey);
      if (edits === askedAt) preview = { plan: whole, detail };
    });
    find(".preview")?.scrollIntoView();
  });
  const make = (/** @type {Api.CompetitionPlan} */ plan) =>
    making.run(async () => {
      const { id } = await post("/api/competitions", plan);
      draft.forget();
      location.replace(`/competitions?id=${id}`);
    });

  const savedTeams = (/** @type {Api.ListedTeam[]} */ teams) => {
    const lines = list.split("\n");
    const chips = teams.map(({ name }) => {
      const line = cell(name);
      return html`<button class="button" type="button" aria-pressed=${String(lines.includes(line))}
        @click=${() => toggle(line)}>${name}</button>`;
    });
    return html`<details><summary>Pick saved teams</summary><div class="row">${chips}</div></details>`;
  };
  const shapes = () =>
    Object.entries(SHAPES).map(([value, [name, about]]) => {
      const choose = () => {
        // Stage by stage, he goes on from the shape that he had.
        withForm((form) => {
          if (value === "stages")
            editor = new StageEditor(stagesOf({ ...fieldsOf(form), shape }, 256));
        });
        shape = value;
        edited();
      };
      return html`<label class="card shape">
        <input type="radio" name="shape" value=${value} ?checked=${value === shape} @change=${choose}>
        <b>${name}</b><span class="muted">${about}</span>
      </label>`;
    });
  const form = (/** @type {[Api.TeamList, Api.RuleSetList]} */ [{ teams }, rules]) => {
    const ruleSets = rules.rule_sets.map(({ name }) => name);
    const ownStages = () => html`${editor.view(ruleSets)}
      <input type="hidden" name="stages" .value=${JSON.stringify(editor.stages)}>
      ${needsPools(editor.stages) && poolCount()}`;
    const typed = (/** @type {On<HTMLTextAreaElement>} */ event) =>
      edited(event.currentTarget.value);
    const teamList = html`<textarea name="teams" rows="8" required aria-describedby="teams-hint"
      .value=${controlled(list)} @input=${typed}></textarea>`;
    const stages = html`<div class="stack">
      <fieldset class="shapes" aria-label="Shape">${shapes()}</fieldset>
      ${keyed(shape, shape === "stages" ? ownStages() : html`<div class="cards">${shapeFields(shape)}</div>`)}
    </div>`;
    return html`<form class="stack setup" @submit=${showSchedule} @input=${() => edited()}>
      ${labeled("Name", html`<input name="name" maxlength="40" autocomplete="off" required>`)}
      <div>${labeled("Teams", teamList)}<p class="muted" id="teams-hint">${TEAMS_HINT}</p></div>
      ${teams.length > 0 && savedTeams(teams)}
      <div>
        ${button("Teams from a spreadsheet", () => find(".setup [type=file]")?.click(), "quiet")}
        ${sheetPicker(readFile)}${reading.errorLine()}
        ${warnings.map((words) => html`<p class="muted">${words}</p>`)}
      </div>
      ${earlier ? html`<details><summary>Change last season's stages</summary>${stages}</details>` : stages}
      ${select(
        "Rules",
        "rules",
        ruleSets.map((name) => [name]),
      )}
      <details><summary>More</summary><div class="stack">
        ${shape !== "stages" && moreFields(shape, ruleSets)}
        ${check("One weigh-in holds for all of a team's games", "weigh_once", state.is_hub)}
      </div></details>
      ${previewing.errorLine()}
      <button class="button large ${!preview && "primary"}">See the schedule</button>
    </form>`;
  };
  const previewed = (/** @type {NonNullable<typeof preview>} */ { plan, detail }) =>
    html`<section class="stack preview" aria-label="Preview">
      <div class="card notice">
        <p>${summary(detail)} Nothing is saved yet.</p>
        ${button("Start it", () => make(plan), "primary large")}${making.errorLine()}
      </div>
      <div>${detail.stages.map((each) => html`<p><b>${each.name}.</b> ${each.summary}</p>`)}</div>
      ${firstStage(detail)}
    </section>`;

  // After the page's own view, which draws the form.
  queueMicrotask(() => onRedraw(() => withForm((form) => draft.restore(form))));
  return () => html`${known.errorLine()}<div class="stack">
    <h1>${earlier ? "Set up next season" : "Set up a season or a tournament"}</h1>
    ${known.value && form(known.value)}${preview && previewed(preview)}
  </div>`;
}

/** @param {(form: HTMLFormElement) => void} use */
function withForm(use) {
  const form = find(".setup");
  if (form instanceof HTMLFormElement) use(form);
}

/** @param {Api.CompetitionDetail} detail */
function summary({ teams, matchups }) {
  const schedule = matchups.length
    ? `${counted(matchups.length, "game")} in ${counted(roundsOf(matchups).length, "round")}`
    : "You add the games as you go";
  return `${teams.length} teams. ${schedule}.`;
}

/** The form's fields, as that plan would fill them. @param {Api.CompetitionPlan} plan */
function fieldsFor({ name, teams, stages, rules, weigh_once: weighsOnce }) {
  const own = { shape: "stages", stages: JSON.stringify(stages), teams: asList(teams) };
  return { name, rules: rules ?? "", ...own, ...(weighsOnce && { weigh_once: "on" }) };
}

/** @param {Api.CompetitionDetail} detail */
function firstStage(detail) {
  const [{ tables }, rounds] = [detail.stages[0], roundsOf(detail.matchups)];
  if (!tables.length) return bracket(detail);
  const groups = tables.map(
    ({ name, rows }) =>
      html`<p><b>${name || "Teams"}:</b> ${rows.map((e) => e.team).join(", ")}</p>`,
  );
  const more = rounds.length - ROUNDS_IN_A_PREVIEW;
  return html`<div>${groups}</div>
    ${roundCards(rounds.slice(0, ROUNDS_IN_A_PREVIEW))}
    ${more > 0 && html`<p class="muted">And ${more} more.</p>`}`;
}

/** As the box reads it again. @param {Api.NamedEntrant[]} teams */
function asList(teams) {
  if (!teams.some((team) => team.conference || team.division)) {
    return teams.map((team) => cell(team.name)).join("\n");
  }
  const rows = teams.map((each) =>
    [each.name, each.conference, each.division].map(cell).join(", "),
  );
  return ["Team, Conference, Division", ...rows].join("\n");
}

/** @param {string | null} [text] */
function cell(text) {
  return /[",;|]/.test(text ?? "") ? `"${text?.replaceAll('"', '""')}"` : (text ?? "");
}
