// The fields and dialogs that the weigh-in's parts share.

import { button, labeled, openDialog, submitTo } from "../common/forms.js";
import { html } from "../common/page.js";

/** Fields in a row, and their button. @param {View} fields @param {string} verb @param {Parameters<typeof submitTo>[0]} send */
export function lineForm(fields, verb, send) {
  return html`<form class="line-form" @submit=${submitTo(send)}>
    ${fields}<button class="button">${verb}</button>
  </form>`;
}

/** @param {string} label */
export function gramsField(label) {
  const input = html`<input name="grams" inputmode="decimal" autocomplete="off" maxlength="40"
    required>`;
  return labeled(label, input);
}

/** @param {string} label @param {string} name @param {number | null} [value] */
export function wholeNumberField(label, name, value) {
  const input = html`<input name=${name} value=${value} inputmode="numeric" autocomplete="off"
    pattern="[0-9]*" title="A whole number">`;
  return labeled(label, input);
}

/** @param {string} title @param {() => View} view */
export function openClosableDialog(title, view) {
  return openDialog(
    title,
    (dialog) => html`<div class="stack">
      <div class="dialog-head">
        <h2>${title}</h2>${button("Close", () => dialog.close(), "quiet")}
      </div>
      ${view()}
    </div>`,
  );
}
