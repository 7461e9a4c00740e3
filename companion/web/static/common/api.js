// Reads from the box, and changes it. Each function gives the reply, or throws a BoxError.
// A route is named as in /api/openapi.json. `values` fill its {braces}, and the rest are its query.

import { button, labeled, openDialog, submitTo } from "./forms.js";
import { html, redraw } from "./page.js";

/** @typedef {Record<string, string | number>} Values */

/** "/tables/ID" on the pages of a hub's phone table, and otherwise empty. */
export const TABLE_PATH = location.pathname.match(/^\/tables\/[^/]+/)?.[0] ?? "";

const TIMEOUT_MS = 6000;
const UPLOAD_TIMEOUT_MS = 30_000;
const RETRY_MS = 2000;
const NO_ANSWER = `The ${TABLE_PATH ? "hub" : "box"} did not answer.`;
const MAY_HAVE_TAKEN = "See whether it took that before you try again.";

/** `message` is fit to show. `code` is the box's own, or "no_answer", or "not_signed_in". */
export class BoxError extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/**
 * @type {<R extends keyof Api.Get>(route: R, values?: Values, timeoutMs?: number)
 *   => Promise<Api.Get[R]["reply"]>}
 */
export const get = (route, values, timeoutMs) => request(linkTo(route, values), {}, timeoutMs);

/**
 * @typedef {<R extends keyof Api.Post>(route: R, body?: Api.Post[R]["body"], values?: Values,
 *   timeoutMs?: number) => Promise<Api.Post[R]["reply"]>} Post
 */

/** @type {(authorization?: string) => Post} */
export const postWithKey = (authorization) => (route, body, values, timeoutMs) => {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const options = {
    method: "POST",
    body: isFile ? body : JSON.stringify(body ?? {}),
    headers: { "Content-Type": type, ...(authorization && { Authorization: authorization }) },
  };
  const usual = isFile ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS;
  return request(linkTo(route, values), options, timeoutMs ?? usual);
};

/** `body` is sent as JSON, unless it is a file. */
export const postWithoutSignIn = postWithKey();

/** The same, but it asks for the passcode if the box wants that, and tries again. @type {Post} */
export const post = (route, body, values, timeoutMs) =>
  signingInFor(
    () => postWithoutSignIn(route, body, values, timeoutMs),
    "Nothing was changed: that",
  );

/** For a read that takes the passcode. @type {typeof get} */
export const getSignedIn = (route, values, timeoutMs) =>
  signingInFor(() => get(route, values, timeoutMs), "That");

/** @template Reply @param {() => Promise<Reply>} ask @param {string} subject */
function signingInFor(ask, subject) {
  return ask().catch(async (error) => {
    if (error.status !== 401 || TABLE_PATH) throw error; // a phone table has a card instead
    if (await signIn()) return ask();
    throw new BoxError(`${subject} needs the box's passcode.`, "not_signed_in", 401);
  });
}

/** @param {string} key from his link @param {Api.CoachCommand} command @returns {Promise<State>} */
export function postAsCoach(key, command) {
  return postWithKey(`Coach ${key}`)("/api/coach", command);
}

/** Null until the box has said. @type {boolean | null} */
export let isSignedIn = null;

/** Asks whether the page is signed in. If so it tells the date, since a Pi has no clock. */
export async function checkSession() {
  try {
    isSignedIn = (await get("/api/session")).signed_in;
    redraw();
    if (isSignedIn && !TABLE_PATH) {
      await postWithoutSignIn("/api/date", { unix_seconds: Date.now() / 1000 });
    }
  } catch (error) {
    if (!(error instanceof BoxError)) throw error;
    if (isSignedIn === null) setTimeout(checkSession, RETRY_MS);
  }
}

/**
 * With a `version`, the box refuses ("stale") if the game has moved on. It obeys an `id` once.
 * @param {Command} command @param {{ version?: number, id?: string }} options
 */
export function send(command, { version, id = randomId() } = {}) {
  return post("/api/commands", { ...command, version, id });
}

/** `crypto.randomUUID` is missing on plain http. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The address of a page, a picture or a download, which stays with the table that this page is of.
 * @param {string} route such as "/games" or "/api/games/{id}/log" @param {Values} values
 */
export function linkTo(route, values = {}) {
  const query = new URLSearchParams();
  let path = TABLE_PATH + route;
  for (const [name, value] of Object.entries(values)) {
    if (route.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, `${value}`);
  }
  return `${query}` ? `${path}?${query}` : path;
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options = {}, timeoutMs = TIMEOUT_MS) {
  const timeout = new AbortController(); // Safari 15 has no AbortSignal.timeout
  setTimeout(() => timeout.abort(), timeoutMs);
  let response;
  let body;
  try {
    response = await fetch(path, { ...options, signal: timeout.signal });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    body = await (isJson ? response.json() : response.text());
  } catch {
    throw new BoxError(options.method ? `${NO_ANSWER} ${MAY_HAVE_TAKEN}` : NO_ANSWER, "no_answer");
  }
  if (response.ok) return body;
  /** @type {Partial<Api.ErrorReply>} */
  const { error = `The box could not do that (error ${response.status}).`, code = "fault" } = body;
  if (code === "passcode_needed" || code === "key_needed") isSignedIn = false;
  throw new BoxError(error, code, response.status);
}

/** @type {Promise<boolean> | null} */
let signingIn = null;

/**
 * Trades the passcode for the box's cookie, and then sends the window a "signed-in" event.
 * Resolves to whether the page is now signed in.
 */
export function signIn() {
  signingIn ??= new Promise((resolve) => {
    const dialog = openPasscodeDialog();
    dialog.addEventListener("close", () => {
      signingIn = null;
      resolve(dialog.returnValue === "signed-in");
    });
  });
  return signingIn;
}

function openPasscodeDialog() {
  let error = "";
  const submit = submitTo(({ passcode }, form) =>
    startSession(passcode.trim()).then(
      () => dialog.close("signed-in"),
      (problem) => {
        error = problem.message;
        redraw();
        form.passcode.select();
      },
    ),
  );
  const input = html`<input class="passcode" name="passcode" inputmode="numeric"
    autocomplete="off" required autofocus>`;
  const view = () => html`<form class="stack" @submit=${submit}>
    <h2>Sign in to the box</h2>
    <p class="muted">Anyone may watch, but a change takes the passcode. It is under Settings
      on a page that is signed in, and on the laptop that set the box up.</p>
    ${labeled("Passcode", input)}
    <p class="error" role="alert">${error}</p>
    <div class="actions">
      ${button("Cancel", () => dialog.close())}
      <button class="button primary">Sign in</button>
    </div>
  </form>`;
  const dialog = openDialog("Sign in to the box", view);
  return dialog;
}

/** @param {string} passcode */
async function startSession(passcode) {
  // fetch refuses a header that is not ASCII, and that would be reported as a lost box.
  if (/[^ -~]/.test(passcode)) throw new Error("That is not the passcode.");
  const headers = { Authorization: `Bearer ${passcode}` };
  await request(linkTo("/api/session"), { method: "POST", headers });
  isSignedIn = true;
  dispatchEvent(new Event("signed-in"));
  checkSession();
}
