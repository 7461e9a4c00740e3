// Chooses one of the laptop's folders. A browser's own chooser tells no path.

import { BoxError, get, signIn } from "./api.js";
import { openForm } from "./form-dialog.js";
import { labeled } from "./forms.js";
import { html, keyed } from "./page.js";
import { Action } from "./requests.js";

/** @param {string} path @returns {Promise<Api.FolderListing>} */
function listing(path) {
  return get("/api/folders", { in: path }).catch(async (error) => {
    if (error instanceof BoxError && error.status === 401 && (await signIn())) return listing(path);
    throw error;
  });
}

/**
 * Resolves once the chooser is on show.
 * @param {string} usualName of a new folder @param {(folder: string) => Promise<unknown>} keepIn
 */
export async function chooseFolder(usualName, keepIn) {
  let shown = await listing("");
  const going = new Action();
  const go = (/** @type {string} */ path) =>
    going.run(async () => {
      shown = await listing(path);
    });
  // The next folder's list moves under a double tap.
  const entry = (/** @type {Api.Folder} */ { name, path }) => html`<button class="button quiet"
    type="button" @click=${(/** @type {MouseEvent} */ event) => event.detail < 2 && go(path)}>${name}</button>`;
  const goOnEnter = (/** @type {KeyboardEvent & On<HTMLInputElement>} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    go(event.currentTarget.value);
  };
  const path = () => html`<input name="folder" value=${shown.path} autocomplete="off" required
    @keydown=${goOnEnter}>`;
  const body = () => html`<div class="row">
      ${shown.places.map(entry)}${shown.parent && entry({ name: "Up", path: shown.parent })}
    </div>
    ${labeled("Folder", keyed(shown, path()))}
    <div class="folder-list" role="group" aria-label="Folders in it">
      ${shown.folders.length ? shown.folders.map(entry) : html`<p class="muted">It has no folders.</p>`}
    </div>
    ${going.errorLine()}
    ${labeled(
      "New folder in it, or empty for none",
      html`<input name="inner" value=${usualName} autocomplete="off" pattern="[^\\/\\\\:*?<>\\|]*"
        title="A folder's name">`,
    )}`;
  openForm("Choose a folder", body, "Keep it here", ({ folder, inner }) => {
    const outer = folder.trim().replaceAll('"', "");
    const isInItAlready = outer.split(/[\\/]/).at(-1) === inner.trim();
    return keepIn(isInItAlready ? outer : `${outer}/${inner.trim()}`);
  });
}
