// A dialog that is one form. It closes once the box has taken it, and keeps what was typed if not.

import { BoxError } from "./api.js";
import { button, fieldsOf, openDialog, submitButton, submitTo } from "./forms.js";
import { html } from "./page.js";
import { Action } from "./requests.js";

/** @typedef {Record<string, string>} Fields */

/**
 * `send` gets every field, and then only those that were changed since the form was opened.
 * @param {string} title @param {() => View} body @param {string} verb
 * @param {(fields: Fields, changed: Partial<Fields>) => unknown} send
 */
export function openForm(title, body, verb, send) {
  const action = new Action();
  const submit = submitTo(async (fields, form) => {
    for (const [name, value] of Object.entries(fields)) {
      // A request that got no answer may have been taken, so a field that is put back is sent too.
      if (value !== opened[name] || name in changed) changed[name] = value;
    }
    const task = async () => {
      try {
        await send(fields, changed);
      } catch (error) {
        throw underItsLabel(error, form);
      }
    };
    if (await action.run(task)) dialog.close();
  });
  const view = () => html`<form class="stack form-dialog" @submit=${submit}>
    <h2>${title}</h2>
    ${body()}
    ${action.errorLine()}
    <div class="actions">
      ${button("Cancel", () => dialog.close())}
      ${submitButton(verb)}
    </div>
  </form>`;
  const dialog = openDialog(title, view);
  const opened = fieldsOf(/** @type {HTMLFormElement} */ (dialog.querySelector("form")));
  /** @type {Partial<Fields>} */
  const changed = {};
  return dialog;
}

/**
 * A refusal may begin with a field's key. This focuses that field, and names it as the form does.
 * @param {unknown} error @param {HTMLFormElement} form
 */
function underItsLabel(error, form) {
  if (!(error instanceof BoxError)) return error;
  const [, key = "", cause] = error.message.match(/^(\w+): (.*)/s) ?? [];
  const input = form.elements.namedItem(key);
  if (!(input instanceof HTMLInputElement)) return error;
  input.focus();
  return new BoxError(`${input.labels?.[0].innerText.trim()}: ${cause}`, error.code, error.status);
}
