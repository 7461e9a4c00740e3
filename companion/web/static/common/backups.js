// When the last backup was made and where, and what has failed.

import { get, isSignedIn, TABLE_PATH } from "./api.js";
import { html } from "./page.js";
import { Loaded } from "./requests.js";

const REFRESH_MS = 5000;
/** @type {Record<Api.PlaceStatus["kind"], string>} */
export const PLACES = {
  data_folder: "the data folder",
  documents: "Documents",
  stick: "the USB stick",
  chosen: "your backup folder",
};
const NO_STICK =
  "No USB stick is plugged in. Leave one in the box, or a failed card takes the backups with it.";
const ONE_DISK = "If this disk fails, they go with it.";

// A phone table has none of its own: it is in its hub's.
export const backupStatus = new Loaded(async () => (TABLE_PATH ? null : get("/api/backups")));
setInterval(() => document.hidden || backupStatus.refresh(), REFRESH_MS);

/** A page of records, with any failure above it and the backups below. @param {View} view */
export function withBackups(view) {
  const failed = backupStatus.value?.places.filter((place) => place.problem) ?? [];
  const warnings = failed.map(
    ({ kind }) => html`<p class="card backup-warning no-print">
      The backup to ${PLACES[kind]} has failed. <a href="#backups">See why</a></p>`,
  );
  return html`<div role="status">${warnings}</div>${view}${backupsCard()}`;
}

/** A spectator is shown it only if a backup has failed, since he may be the owner. */
export function backupsCard() {
  if (!backupStatus.value?.places.some((place) => isSignedIn || place.problem)) return null;
  return html`<footer class="card backups no-print" id="backups">
    <div><h2 class="eyebrow">Backups</h2>${backupLines({ withFolders: false })}</div>
    <a class="button quiet" href="/settings#backups">Back up or restore</a>
  </footer>`;
}

/** @param {{ withFolders: boolean }} options */
export function backupLines({ withFolders }) {
  const { places = [], wants_stick: wantsStick, can_choose: canChoose } = backupStatus.value ?? {};
  // At the foot of a page, the last place speaks for all that are in order.
  const lastInOrder = places.filter((place) => !place.problem).at(-1);
  const shown = places.filter((place) => withFolders || place.problem || place === lastInOrder);
  const isOnOneDisk = places.every(({ kind }) => kind === "data_folder" || kind === "documents");
  const cure = canChoose
    ? "Choose a folder on a USB stick, or one that is synced to the cloud."
    : "Download one now and then.";
  const advice = wantsStick ? NO_STICK : `${ONE_DISK} ${cure}`;
  return html`${shown.map((place) => placeLines(place, withFolders))}
    ${places.length > 0 && isOnOneDisk && html`<p class="muted">${advice}</p>`}`;
}

/** @param {string} moment */
export function dateAndTime(moment) {
  return new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Api.PlaceStatus} place @param {boolean} withFolder */
function placeLines({ kind, folder, made_on: madeOn, problem }, withFolder) {
  const last = madeOn
    ? `Last backed up to ${PLACES[kind]}: ${dateAndTime(madeOn)}.`
    : `Backing up to ${PLACES[kind]}…`;
  return html`<p>
    ${problem && html`<span class="error">The backup to ${PLACES[kind]} has failed. ${problem}</span>`}
    ${(madeOn || !problem) && last}
    ${withFolder && kind !== "stick" && html`<small class="muted">${folder}</small>`}
  </p>`;
}
