// A restore: choose a backup, read what it would replace, and say yes.

import { BoxError, get, post } from "../common/api.js";
import { dateAndTime, PLACES } from "../common/backups.js";
import { button, filePicker, filesPicker, openDialog } from "../common/forms.js";
import { state } from "../common/live.js";
import { find, html, redraw } from "../common/page.js";
import { Action } from "../common/requests.js";
import { Departure } from "./power.js";
import { counted, SLOW_MS } from "./section.js";
import { noticingSignOut } from "./session.js";

const KEPT =
  "What is here now is kept, and you can put it back from this page. This machine's passcode, " +
  "settings, scale and buttons stay as they are: a backup brings none.";
const RESTORED = "The backup is restored. To go back, choose Restore, and look under Replaced.";

export function openRestoreDialog() {
  const action = new Action();
  const leaving = new Departure({ title: "Restoring the backup…", onReturn: RESTORED });
  const sending = new XMLHttpRequest();
  /** @type {Api.BackupPlace[] | null} */
  let places = null;
  /** @type {Api.RestoreOffer | null} */
  let offer = null;
  let progress = "";

  /** @param {string} words @param {() => Promise<unknown>} task */
  const slowly = (words, task) =>
    action.run(async () => {
      showProgress(words);
      await noticingSignOut(task()).finally(() => showProgress(""));
    });
  const showProgress = (/** @type {string} */ words) => {
    progress = words;
    redraw();
  };
  const list = async () => {
    ({ places } = await get("/api/restore", {}, SLOW_MS));
  };
  const check = (/** @type {() => Promise<Api.RestoreOffer>} */ ask) =>
    slowly("Checking the backup…", async () => {
      offer = await ask();
      leaving.holdOff();
    });
  const checkListed = (/** @type {string} */ path) =>
    check(() => post("/api/restore/check", { path }, {}, SLOW_MS));
  const checkFile = (/** @type {File} */ file) => check(() => send(file, sending, showProgress));
  const restore = (/** @type {string} */ id) =>
    slowly("", () =>
      leaving.go((fields) => post("/api/restore", { id, ...fields }, {}, SLOW_MS), dialog),
    );
  const sendPhotos = (/** @type {Api.RestoreOffer} */ shown, /** @type {File[]} */ files) =>
    slowly("Sending the photos…", async () => {
      for (const file of files.filter(({ name }) => shown.missing_photos.includes(name))) {
        await post("/api/restore/photos", file, { name: file.name });
        shown.missing_photos = shown.missing_photos.filter((name) => name !== file.name);
        redraw();
      }
    });
  const chooseAnother = () => {
    offer = null;
    slowly("", list);
  };

  const notes = () => html`<p role="status">${progress}</p>${action.errorLine()}`;
  const choosing = () => html`<h2>Restore a backup</h2>
    <div class="row">
      ${button("From a file…", () => find("dialog input[type=file]")?.click())}
      ${filePicker(checkFile)}
    </div>
    ${notes()}
    ${places?.map((place) => placeList(place, mostGames(places?.[0]), checkListed))}
    <div class="actions">${button("Cancel", () => dialog.close())}</div>`;
  const asking = (/** @type {Api.RestoreOffer} */ shown) => html`<h2>Restore this backup?</h2>
    ${consequences(shown)}
    ${shown.missing_photos.length > 0 && missingPhotos(shown, (files) => sendPhotos(shown, files))}
    ${notes()}
    <div class="actions">
      ${button("Back", chooseAnother, "quiet")}
      ${button("Cancel", () => dialog.close())}
      ${leaving.button("Restore", () => restore(shown.id))}
    </div>`;
  const view = () => html`<div class="stack">${offer ? asking(offer) : choosing()}</div>`;
  const dialog = openDialog("Restore a backup", view, "restore");
  dialog.addEventListener("close", () => sending.abort());
  slowly("Looking for backups…", list);
}

/** @param {Api.RestoreOffer} offer @param {(files: File[]) => unknown} send */
function missingPhotos({ missing_photos: missing }, send) {
  return html`<p class="error">It lacks ${counted(missing.length, "photo")}.</p>
    <p>An automatic backup has its photos beside it, in the folder “photos”. Choose all that are there.</p>
    ${button("Send its photos…", () => find("dialog input[multiple]")?.click())}
    ${filesPicker(send)}`;
}

/** @param {Api.BackupPlace} [place] */
function mostGames(place) {
  return Math.max(0, ...(place?.backups ?? []).map((each) => each.games ?? 0));
}

/**
 * After a lost disk the newest backups are the new machine's, and empty. So the others come first.
 * @param {Api.BackupPlace} place @param {number} gamesHere @param {(path: string) => unknown} choose
 */
function placeList(place, gamesHere, choose) {
  const { kind, problem } = place;
  const backups = [...place.backups].sort((a, b) => Number(a.games === 0) - Number(b.games === 0));
  if (kind === "replaced" && !backups.length) return null;
  const title = kind === "replaced" ? "Replaced by a restore" : `In ${PLACES[kind]}`;
  const rows = backups.map((each) => {
    const holds = each.games === null || each.games === undefined ? each.name : gamesIn(each);
    return html`<li><button type="button" @click=${() => choose(each.path)}>
      <b>${dateAndTime(each.made_on)}</b><span class="muted">${holds}</span>
    </button></li>`;
  });
  return html`<details ?open=${mostGames(place) > gamesHere}>
    <summary>${title.replace("In the USB", "On the USB")} (${backups.length})</summary>
    <p class="error">${problem}</p>
    <ul class="backup-list">${rows}</ul>
  </details>`;
}

/** @param {Api.ListedBackup} backup */
function gamesIn({ games, role }) {
  return `${counted(games ?? 0, "game")}${isOfAnotherRole(role) ? `, from a ${role}` : ""}`;
}

/** @param {Api.RestoreOffer["role"] | undefined} role */
function isOfAnotherRole(role) {
  return Boolean(role) && (role === "hub") !== state.is_hub;
}

/** @param {Api.RestoreOffer} offer */
function consequences({ name, made_on: madeOn, role, now, after, replaced_files: files }) {
  const row = (/** @type {string} */ title, /** @type {keyof Api.Holdings} */ key) =>
    html`<tr>
      <th scope="row">${title}</th>
      <td class="number">${now[key] ?? "?"}</td><td class="number">${after[key]}</td>
    </tr>`;
  const named = files.map((file) =>
    file === "settings.toml" ? "the usual rules" : file.replace(/^\w+\/|\.toml$/g, ""),
  );
  return html`<p>${madeOn ? `It was made on ${dateAndTime(madeOn)}.` : name}</p>
    ${isOfAnotherRole(role) && html`<p class="error">It is a ${role}'s, and this is not a ${role}.</p>`}
    <table>
      <thead><tr><th>It replaces all</th><th class="number">Now</th><th class="number">After</th></tr></thead>
      <tbody>${row("Games", "games")}${row("Teams", "teams")}${row("Competitions", "competitions")}</tbody>
    </table>
    ${named.length > 0 && html`<p>It also replaces ${named.join(", ")}.</p>`}
    <p class="muted">${KEPT}</p>`;
}

/**
 * Unlike fetch, this can tell how much has been sent.
 * @param {File} file @param {XMLHttpRequest} request @param {(words: string) => void} tell
 * @returns {Promise<Api.RestoreOffer>}
 */
function send(file, request, tell) {
  return new Promise((resolve, reject) => {
    request.open("POST", `/api/restore/upload?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) =>
      tell(loaded < total ? `Sending… ${Math.floor((100 * loaded) / total)}%` : "Checking it…");
    request.onloadend = () => {
      if (request.status === 200) return resolve(request.response);
      const { error = "The file did not arrive. Try again.", code = "" } = request.response ?? {};
      reject(new BoxError(error, code, request.status));
    };
    request.send(file);
  });
}
