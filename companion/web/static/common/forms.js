// Buttons, forms and dialogs. What is typed stays in its input until the form is sent.

import { html, mount } from "./page.js";

/** @param {View} words @param {(event: MouseEvent) => unknown} onClick */
export function button(words, onClick, look = "") {
  return html`<button class="button ${look}" type="button" @click=${onClick}>${words}</button>`;
}

/** @param {View} words @param {View} control */
export function labeled(words, control) {
  return html`<label class="labeled">${words}${control}</label>`;
}

/** A form's values, by the names of its inputs. @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}

/**
 * `<form @submit=${submitTo(send)}>` calls `send`, and stays on the page.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} send
 */
export function submitTo(send) {
  return (/** @type {On<HTMLFormElement>} */ event) => {
    event.preventDefault();
    send(fieldsOf(event.currentTarget), event.currentTarget);
  };
}

/** A form's main button. A double tap counts once, even if the first was answered with a question. @param {View} words */
export function submitButton(words, isDisabled = false) {
  const once = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  return html`<button class="button primary" ?disabled=${isDisabled} @click=${once}>${words}</button>`;
}

/** An empty field is null. @param {string} text */
export function numberIn(text) {
  return text === "" ? null : Number(text);
}

/**
 * Hands over the chosen file. It forgets the choice, so that a mended file can be chosen again.
 * @param {(file: File) => unknown} use
 */
export function filePicker(use, accept = "") {
  return filesPicker(([file]) => use(file), accept, false);
}

/** The same for several. @param {(files: File[]) => unknown} use */
export function filesPicker(use, accept = "", takesSeveral = true) {
  const chosen = (/** @type {On<HTMLInputElement>} */ { currentTarget: input }) => {
    const files = Array.from(input.files ?? []);
    input.value = "";
    if (files.length) use(files);
  };
  return html`<input type="file" accept=${accept} ?multiple=${takesSeveral} hidden @change=${chosen}>`;
}

/**
 * A modal dialog, which is redrawn with the page and removed once it is closed.
 * @param {string} title @param {(dialog: HTMLDialogElement) => View} view
 */
export function openDialog(title, view, className = "") {
  const dialog = Object.assign(document.createElement("dialog"), { className });
  dialog.setAttribute("aria-label", title);
  const unmount = mount(dialog, () => view(dialog));
  dialog.addEventListener("close", () => {
    unmount();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A line of a person's own words. @param {string} label @param {string} name */
export function remarkField(label, name, isRequired = false) {
  return labeled(
    label,
    html`<input name=${name} maxlength="500" autocomplete="off" ?required=${isRequired}
      pattern=${isRequired ? ".*\\S.*" : null}>`,
  );
}
