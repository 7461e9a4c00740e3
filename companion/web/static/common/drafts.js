// Keeps what is typed in a long form through a reload, for as long as its tab is open.

import { fieldsOf } from "./forms.js";

export class Draft {
  #key;
  /** As they were when the page was last left. @type {Record<string, string> | null} */
  fields = null;

  /** @param {string} name */
  constructor(name) {
    this.#key = `draft:${name}`;
    withStorage((storage) => {
      this.fields = JSON.parse(storage.getItem(this.#key) ?? "null");
    });
  }

  /** @param {HTMLFormElement} form */
  keep(form) {
    withStorage((storage) => storage.setItem(this.#key, JSON.stringify(fieldsOf(form))));
  }

  /** Puts it back in the form's inputs, once. @param {HTMLFormElement} form */
  restore(form) {
    const { fields } = this;
    this.fields = null;
    if (!fields) return;
    for (const input of form.querySelectorAll("input, select")) {
      const control = /** @type {HTMLInputElement} */ (input);
      if (control.type === "checkbox") control.checked = control.name in fields;
      else if (control.type !== "radio" && control.name in fields) {
        control.value = fields[control.name];
      }
    }
  }

  forget() {
    withStorage((storage) => storage.removeItem(this.#key));
  }
}

/** A browser that blocks storage throws, and then there is only no draft. @param {(storage: Storage) => void} use */
export function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}
