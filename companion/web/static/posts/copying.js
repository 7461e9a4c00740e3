// Copies a post. `navigator.clipboard` is missing on plain http, which is all that the box serves.

import { BoxError } from "../common/api.js";
import { button } from "../common/forms.js";
import { html } from "../common/page.js";
import { Action } from "../common/requests.js";

/** @typedef {"html" | "bbcode" | "text"} Form */

const PASTED_PHOTO_PIXELS = 800;
/** @type {[Form, string][]} */
const FORMS = [
  ["html", "Rich text"],
  ["bbcode", "BBCode"],
  ["text", "Plain text"],
];

const copying = new Action();
let news = "";
let hasPhotosInside = true;

/** @param {() => Promise<Api.PostDraft>} latest @param {Api.PostDraft} shown @param {string} picture */
export function copySection(latest, shown, picture) {
  const copy = (/** @type {Form} */ form, /** @type {string} */ name) =>
    copying.run(async () => {
      news = "";
      const draft = await latest();
      if (form === "html") toClipboard(draft.text, richText(draft.html));
      else toClipboard(draft[form]);
      const leavesPhotos = draft.photos.length > 0 && !(form === "html" && hasPhotosInside);
      news = `${name} copied. Paste it into your forum.`;
      if (leavesPhotos) news += " Save each photo below, and attach it at its mark.";
    });
  const buttons = FORMS.map(([form, name]) => button(name, () => copy(form, name), "primary"));
  const choose = (/** @type {On<HTMLInputElement>} */ event) => {
    hasPhotosInside = event.currentTarget.checked;
  };
  const inside = html`<label class="tick">
    <input type="checkbox" .checked=${hasPhotosInside} @change=${choose}>
    Photos go inside the rich text. Turn this off if a forum refuses the post.</label>`;
  return html`<section class="card stack" aria-label="Copy">
    <div class="copy-buttons"><p class="eyebrow">Copy as</p>${buttons}</div>
    <div class="copy-news"><p role="status">${news}</p>${copying.errorLine()}</div>
    ${shown.photos.length > 0 && inside}
    <a class="button" href=${picture} download="${shown.headline}.png">Save the result as a picture</a>
  </section>`;
}

/** A forum's readers cannot reach the box, so each photo goes along or leaves a mark. @param {string} markup */
function richText(markup) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  for (const image of body.querySelectorAll("img")) {
    const shown = [...document.images].find((each) => each.src === image.src);
    if (hasPhotosInside && shown?.complete && shown.naturalWidth) image.src = smallCopy(shown);
    else {
      const mark = Object.assign(document.createElement("p"), { textContent: image.alt });
      image.closest("figure")?.replaceWith(mark);
    }
  }
  return body.firstElementChild?.innerHTML;
}

/** @param {HTMLImageElement} image */
function smallCopy(image) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(PASTED_PHOTO_PIXELS / Math.max(width, height), 1);
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  return canvas.toDataURL("image/jpeg", 0.8);
}

/** @param {string} text @param {string} [markup] */
function toClipboard(text, markup) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    if (markup) event.clipboardData?.setData("text/html", markup);
    event.preventDefault();
  };
  // Safari copies only while something is selected.
  getSelection()?.selectAllChildren(/** @type {Element} */ (document.querySelector(".paper")));
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  getSelection()?.removeAllRanges();
  if (!isCopied) throw new BoxError("The browser did not copy it. Tap once more.", "not_copied");
}
