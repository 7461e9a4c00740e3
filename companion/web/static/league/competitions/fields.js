// The fields that the forms about a competition are made of.

import { labeled } from "../../common/forms.js";
import { html } from "../../common/page.js";

/** @param {string} label @param {string} name @param {string[][]} options each a value and its words */
export function select(label, name, options, chosen = "") {
  const choices = options.map(
    ([value, words]) =>
      html`<option value=${value} ?selected=${value === chosen}>${words ?? value}</option>`,
  );
  return labeled(label, html`<select name=${name}>${choices}</select>`);
}

/** @param {string} label @param {string} name @param {number | null | undefined} value */
export function number(label, name, value, { least = 1, most = 256, isOptional = false } = {}) {
  const input = html`<input type="number" name=${name} value=${value} min=${least} max=${most}
    ?required=${!isOptional}>`;
  return labeled(label, input);
}

/** @param {string} label @param {string} name */
export function check(label, name, isOn = false) {
  return html`<label class="check"><input type="checkbox" name=${name} ?checked=${isOn}>${label}</label>`;
}
