// Back up now, download, and the way to a restore.

import { post } from "../common/api.js";
import { backupLines, backupStatus } from "../common/backups.js";
import { chooseFolder } from "../common/folder-picker.js";
import { button } from "../common/forms.js";
import { html, redraw } from "../common/page.js";
import { Action } from "../common/requests.js";
import { openRestoreDialog } from "./restore.js";
import { download, SLOW_MS, section } from "./section.js";

const action = new Action();
let progress = "";

export function backupsSection() {
  const { can_choose: canChoose, has_page_folder: hasFolder } = backupStatus.value ?? {};
  const choose = () => action.run(() => chooseFolder("Electric Football Backups", keepIn));
  return section(
    "backups",
    "Backups",
    html`<div class="backup-lines">${backupLines({ withFolders: true })}</div>
      <div class="row">
        ${canChoose && button(hasFolder ? "Change the folder" : "Choose a folder", choose)}
        ${canChoose && hasFolder && button("Stop using it", () => action.run(() => keepIn(null)))}
        ${button("Back up now", () => make(backUpNow))}
        ${button("Download a backup", () => make(downloadOne))}
        ${button("Restore…", openRestoreDialog)}
      </div>
      <p role="status">${progress}</p>
      ${action.errorLine()}`,
  );
}

/** @param {() => Promise<string>} task gives the words for how it went */
function make(task) {
  action.run(async () => {
    let outcome = "";
    progress = "Making a backup…";
    redraw();
    try {
      outcome = await task();
    } finally {
      progress = outcome;
    }
  });
}

/** @param {string | null} folder */
async function keepIn(folder) {
  await post("/api/backups/folder", { folder }, {}, SLOW_MS);
  await backupStatus.refresh();
}

async function backUpNow() {
  const { places } = await post("/api/backups", undefined, {}, SLOW_MS);
  await backupStatus.refresh();
  return places.some((place) => place.problem) ? "Not every place took it." : "Backed up.";
}

async function downloadOne() {
  await download("/api/backup");
  return "It is among this device's downloads.";
}
