// Clips on their way to the box. The browser stores each until the box has it, so a reload loses none.

import { BoxError } from "../../common/api.js";
import { onState, state } from "../../common/live.js";
import { redraw } from "../../common/page.js";
import { postAsCamera } from "./key.js";

const MOST_WAITING = 200;
const RETRY_MS = 3000;
const RETRY_WHEN_FULL_MS = 20_000;
const SLOWEST_BYTES_PER_MS = 50;
const PATIENCE_MS = 20_000;
const NEVER_TAKEN = ["bad_clip", "too_large"];
const STORE = "clips";

/** @typedef {{ label: import("./cutter.js").Label & { type: string }, blob: Blob }} Clip */

/** Oldest first. @type {Clip[]} */
export const waiting = [];
export const tally = { sent: 0, lost: 0, whyLost: "", isLatestLost: false };
export let isFull = false;

let [isSending, retryAt] = [false, 0];
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** Sends those that are left from before, and goes on trying any that fail. */
export async function sendWhatWaits() {
  onState((_, previous) => {
    const hasChanged = state.camera?.clips !== previous?.camera?.clips; // so there may be room
    if (hasChanged || performance.now() > retryAt) sendAll();
  });
  waiting.unshift(...((await inStore((store) => store.getAll())) ?? []));
}

/** @param {Clip} clip */
export function sendClip(clip) {
  if (waiting.length >= MOST_WAITING) lose(`No more than ${MOST_WAITING} can wait.`);
  else {
    waiting.push(clip);
    inStore((store) => store.put(clip, clip.label.run));
    sendAll();
  }
  redraw();
}

/** The newest goes first, since the referee may be waiting for it. */
async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    while (waiting.length && state.camera && !state.board.running) {
      await send(waiting[waiting.length - 1]);
    }
  } catch (error) {
    if (!(error instanceof BoxError)) throw error;
    isFull = error.status === 409;
    retryAt = performance.now() + (isFull ? RETRY_WHEN_FULL_MS : RETRY_MS);
  } finally {
    isSending = false;
    redraw();
  }
}

/** @param {Clip} clip */
async function send(clip) {
  const { label, blob } = clip;
  const timeoutMs = PATIENCE_MS + blob.size / SLOWEST_BYTES_PER_MS;
  try {
    await postAsCamera("/api/camera/clips", blob, label, timeoutMs);
    Object.assign(tally, { sent: tally.sent + 1, isLatestLost: false });
  } catch (error) {
    if (!(error instanceof BoxError && NEVER_TAKEN.includes(error.code))) throw error;
    lose(error.message);
  }
  isFull = false;
  waiting.splice(waiting.indexOf(clip), 1);
  inStore((store) => store.delete(label.run));
}

/** @param {string} why */
function lose(why) {
  Object.assign(tally, { lost: tally.lost + 1, whyLost: why, isLatestLost: true });
}

/**
 * A private window or a full phone may store nothing. Its clips then wait in memory alone.
 * @template Result @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
 */
async function inStore(ask) {
  try {
    database ??= open();
    const store = (await database).transaction(STORE, "readwrite").objectStore(STORE);
    return await resultOf(ask(store));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function open() {
  const request = indexedDB.open("camera");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
