// A team's logo, on the team's page.

import { get, post } from "../common/api.js";
import { followedResults } from "../common/following.js";
import { button, filePicker } from "../common/forms.js";
import { find, html } from "../common/page.js";
import { Action } from "../common/requests.js";
import { addressOf, checkSize, KINDS, UPLOAD_MS } from "./pictures.js";

/** Gives its view. @param {string} id */
export function teamLogo(id) {
  const loaded = followedResults(() => get("/api/teams/{id}/logo", { id }));
  const action = new Action();
  const change = (/** @type {() => unknown} */ send) =>
    action.run(async () => {
      await send();
      await loaded.refresh();
    });
  const upload = (/** @type {File} */ file) =>
    change(() => {
      checkSize(file);
      return post("/api/teams/{id}/logo", file, { id, name: file.name }, UPLOAD_MS);
    });
  const remove = () => change(() => post("/api/teams/{id}/logo/remove", undefined, { id }));
  const pick = () => find(".team-logo [type=file]")?.click();
  return () => {
    const logo = loaded.value?.logo;
    return html`<div class="row team-logo no-print">
      ${logo && html`<img src=${addressOf(logo)} alt="The team's logo" height="64">`}
      ${button(logo ? "Change the logo" : "Add a logo", pick, "quiet")}
      ${logo && button("Remove it", remove, "quiet")}
      ${filePicker(upload, KINDS)}${action.errorLine()}
    </div>`;
  };
}
