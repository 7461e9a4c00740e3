// A change of plan, in two steps: what would follow from the form, and then doing just that.

import { BoxError, post } from "../../common/api.js";
import { button, openDialog, submitButton, submitTo } from "../../common/forms.js";
import { html, redraw } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { changeList } from "../../common/sheet-import.js";

/** @typedef {Record<string, string>} Fields */
/** @typedef {`/api/competitions/{id}/${"teams" | "withdraw" | "matchups" | "stages"}`} Route */

const OVERTAKEN = "Something changed meanwhile, so nothing was done. Look this over again.";

/**
 * With no `fields`, it shows at once what would follow.
 * @template {Route} R
 * @param {{ id: string, title: string, verb: string, route: R, fields?: () => View,
 *   body: (fields: Fields) => Api.Post[R]["body"], done: (detail: Api.CompetitionDetail) => unknown }} change
 */
export function openChange({ id, title, verb, route, fields, body, done }) {
  const action = new Action();
  /** What is on show, and the request that gave it. @type {{ asked: string, preview: Api.ChangePreview } | null} */
  let shown = null;

  const look = async (/** @type {Api.Post[R]["body"]} */ asked) => {
    shown = null;
    const preview = await post(route, asked, { id, preview: "yes" }).catch(withoutItsKey);
    shown = { asked: JSON.stringify(asked), preview: /** @type {Api.ChangePreview} */ (preview) };
    redraw();
    dialog.querySelector(".follows")?.scrollIntoView({ block: "nearest" });
  };
  const take = async (/** @type {Api.Post[R]["body"]} */ asked) => {
    if (shown?.asked !== JSON.stringify(asked)) return look(asked);
    try {
      const reply = await post(route, asked, { id, version: shown.preview.version });
      dialog.close();
      await done(/** @type {Api.CompetitionDetail} */ (reply));
    } catch (error) {
      if (!(error instanceof BoxError && error.code === "stale")) withoutItsKey(error);
      await look(asked);
      throw new BoxError(OVERTAKEN, "stale", 409);
    }
  };
  const edited = () => {
    shown = null;
    redraw();
  };
  const submit = submitTo((values) => action.run(() => take(body(values))));
  const view = () => html`<form class="stack" @submit=${submit} @input=${edited}>
    <h2>${title}</h2>
    ${fields?.()}
    <div class="stack follows" aria-live="polite">${shown && changeList(shown.preview)}</div>
    <div class="stack sheet-foot">
      ${action.errorLine()}
      <div class="actions">
        ${button("Cancel", () => dialog.close())}
        ${submitButton(shown ? verb : "See what follows")}
      </div>
    </div>
  </form>`;
  const dialog = openDialog(title, view, "sheet-import change-form");
  if (!fields) action.run(() => look(body({})));
}

/** A refusal begins with a part of the request, such as `stage 2`, which a form does not show. @param {unknown} error @returns {never} */
export function withoutItsKey(error) {
  if (!(error instanceof BoxError)) throw error;
  const cause = error.message.replace(/^((stage|matchup) \d+|[\w.[\]]+): /, "");
  const sentence = `${cause[0].toUpperCase()}${cause.slice(1)}`.replace(/[^.?]$/, "$&.");
  throw new BoxError(sentence, error.code, error.status);
}
