// A competition's web site: its download, and the folder in which a laptop keeps it current.

import { BoxError, get, linkTo, post, signIn } from "../common/api.js";
import { openForm } from "../common/form-dialog.js";
import { button, labeled, openDialog } from "../common/forms.js";
import { html, keyed, redraw } from "../common/page.js";
import { Action } from "../common/requests.js";

const LOOK_MS = 1500;

/** @param {string} id the competition's */
export function openSite(id) {
  const action = new Action();
  /** @type {Api.SiteFolderStatus | undefined} */
  let status;
  const look = async () => {
    status = await get("/api/competitions/{id}/site/folder", { id }).catch(() => status);
    redraw();
  };
  const keepIn = async (/** @type {string | null} */ folder) => {
    status = await post("/api/competitions/{id}/site/folder", { folder }, { id });
  };
  const choose = () => action.run(async () => openFolders(await listing(""), keepIn));

  const kept = (/** @type {Api.SiteFolderStatus} */ { folder, is_current: isCurrent, problem }) =>
    html`<h3>Keep it current</h3>
      ${
        folder
          ? html`<p>It is kept in <b>${folder}</b></p>
            <p role="status" class=${problem ? "error" : "muted"}
              >${problem ?? (isCurrent ? "It is up to date." : "Writing it…")}</p>`
          : html`<p class="muted">This computer can write the site into a folder after every
            result, such as one that you sync. It leaves your own files there alone.</p>`
      }
      <div class="row">
        ${button(folder ? "Change the folder" : "Choose a folder", choose)}
        ${folder && button("Stop", () => action.run(() => keepIn(null)), "quiet")}
      </div>
      ${action.errorLine()}`;
  const view = () => html`<div class="stack">
    <h2>Web site</h2>
    <p class="muted">The standings, schedule, leaders and records, and a page for each team and each
      game. Unpack the zip and open index.html, or give the files to any web host.</p>
    <div class="row">
      <a class="button primary" href=${linkTo("/api/competitions/{id}/site", { id })} download
        >Download the site</a>
      <a class="button quiet" href=${linkTo("/api/competitions/{id}/html", { id })} download
        >As one page</a>
    </div>
    ${status?.can_choose && kept(status)}
    <div class="actions">${button("Close", () => dialog.close())}</div>
  </div>`;
  const dialog = openDialog("Web site", view, "site");
  const looking = setInterval(look, LOOK_MS);
  dialog.addEventListener("close", () => clearInterval(looking));
  look();
}

/** @param {string} path @returns {Promise<Api.FolderListing>} */
function listing(path) {
  return get("/api/folders", { in: path }).catch(async (error) => {
    if (error instanceof BoxError && error.status === 401 && (await signIn())) return listing(path);
    throw error;
  });
}

/** @param {Api.FolderListing} shown @param {(folder: string) => Promise<void>} keepIn */
function openFolders(shown, keepIn) {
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
      html`<input name="inner" value="League site" autocomplete="off" pattern="[^\\/\\\\:*?<>\\|]*"
        title="A folder's name">`,
    )}`;
  openForm("Choose a folder", body, "Keep it here", ({ folder, inner }) =>
    keepIn(`${folder.trim().replaceAll('"', "")}/${inner.trim()}`),
  );
}
