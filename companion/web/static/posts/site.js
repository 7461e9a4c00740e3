// A competition's web site: its download, and the folder in which a laptop keeps it current.

import { get, linkTo, post } from "../common/api.js";
import { chooseFolder } from "../common/folder-picker.js";
import { button, openDialog } from "../common/forms.js";
import { html, redraw } from "../common/page.js";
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
  const choose = () => action.run(() => chooseFolder("League site", keepIn));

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
