// A competition's stages, and the way to change them.

import { get } from "../../common/api.js";
import { button } from "../../common/forms.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { section } from "../games/parts.js";
import { openChange } from "./change-form.js";
import { StageEditor } from "./stage-editor.js";

const opening = new Action();

/** @param {Api.CompetitionDetail} detail @param {() => unknown} refresh */
export function stagesCard(detail, refresh) {
  const stages = detail.stages.map(({ name, summary, closed }, at) => {
    const state = closed ? "Closed" : at === detail.stage && !detail.finished && "Under way";
    return html`<li><span>
      <b>${name}</b> ${state && html`<span class="tag">${state}</span>`}<br>
      <span class="muted">${summary}</span>
    </span></li>`;
  });
  const change = () => opening.run(() => openStages(detail, refresh));
  const tool = button("Change the stages", change, "quiet");
  return section("Stages", "entrants", html`<ol>${stages}</ol>${opening.errorLine()}`, tool);
}

/** @param {Api.CompetitionDetail} detail @param {() => unknown} refresh */
async function openStages({ id, stages }, refresh) {
  const ruleSets = (await get("/api/rules")).rule_sets.map((each) => each.name);
  const closed = stages.filter((stage) => stage.closed).length;
  const plans = stages.map((stage) => stage.plan);
  const editor = new StageEditor(plans, { closed, opened: Math.min(closed + 1, stages.length) });
  openChange({
    id,
    title: "Change the stages",
    verb: "Change them",
    route: "/api/competitions/{id}/stages",
    fields: () => editor.view(ruleSets),
    body: () => ({ stages: editor.stages }),
    done: refresh,
  });
}
