// The box's state as it happens, and its clocks between messages. Each change redraws the page.

import { checkSession, get, linkTo } from "./api.js";
import { Feed, switchFeeds } from "./feed.js";
import { redraw } from "./page.js";
import { paintTeams } from "./teams.js";

/** @typedef {Api.ClockName | "coverage"} Clock */

const SILENCE_MS = 2500; // the box sends a message every second
const RETRY_MS = 500;
const TICK_MS = 25;

/** Undefined before the first message, and kept while the box is lost. @type {State} */
export let state;
/** Null until the first try has worked or failed. @type {boolean | null} */
export let connected = null;

/** @type {((state: State, previous: State | undefined, missedNone: boolean) => unknown)[]} */
const stateListeners = [];
/** @type {((connected: boolean) => unknown)[]} */
const connectionListeners = [];
/** When each running clock runs out, by `performance.now()`. @type {Map<Clock, number>} */
let deadlines = new Map();
/** @type {Feed | undefined} */
let feed;
/** @type {number | null} */
let lostAt = null;
let timer = 0;
let makeQuery = () => ({});

/** `query()` gives the parameters of /api/live, for each connection. Offers come only if it asks. */
export function connect(query = makeQuery) {
  makeQuery = query;
  reconnect();
  let shown = "";
  setInterval(() => {
    const digits = [...deadlines.keys()].map((name) =>
      Math.ceil((clock(name) ?? 0) * (name === "coverage" ? 10 : 1)),
    );
    if (shown !== `${digits}`) redraw();
    shown = `${digits}`;
  }, TICK_MS);
}

/** Opens a new connection, as is needed for the box to see a new cookie. */
export function reconnect() {
  feed?.close();
  feed = new Feed(linkTo("/api/live", { offers: "no", ...makeQuery() }), receive, lose);
  after(SILENCE_MS, lose);
}

/** Sends a message if the box is there, and says whether it was. @param {object} message */
export function tell(message) {
  return feed?.send(message) ?? false;
}

/** Calls `listener` at every message, before the redraw. @param {typeof stateListeners[0]} listener */
export function onState(listener) {
  stateListeners.push(listener);
}

/**
 * Like `onState`, but not at a connection's first message, whose changes may be long past.
 * @param {(state: State, previous: State) => unknown} listener
 */
export function onNews(listener) {
  onState((state, previous, missedNone) => previous && missedNone && listener(state, previous));
}

/** Calls `listener` when the box is found or lost. @param {(connected: boolean) => unknown} listener */
export function onConnection(listener) {
  connectionListeners.push(listener);
}

/** Seconds left now, or null if there is no such clock. @param {Clock} name */
export function clock(name) {
  const deadline = deadlines.get(name);
  if (deadline === undefined) return secondsWhenSent(name);
  return Math.max(0, deadline - (lostAt ?? performance.now())) / 1000;
}

/** @param {State} latest */
function receive(latest) {
  const [previous, missedNone] = [state, connected === true];
  [state, lostAt] = [latest, null];
  if (!state.is_hub) {
    setDeadlines(missedNone && previous.version === state.version ? deadlines : new Map());
    paintTeams(state.teams, document.documentElement);
  }
  after(SILENCE_MS, lose);
  setConnected(true);
  for (const listener of stateListeners) listener(state, previous, missedNone);
  redraw();
}

/** A message can be late but never early, so the earliest deadline wins. @param {typeof deadlines} known */
function setDeadlines(known) {
  /** @type {Clock[]} */
  const running = state.board.coverage ? [...state.running, "coverage"] : state.running;
  deadlines = new Map();
  for (const name of running) {
    const deadline = performance.now() + (secondsWhenSent(name) ?? 0) * 1000;
    deadlines.set(name, Math.min(deadline, known.get(name) ?? Infinity));
  }
}

/** @param {Clock} name */
function secondsWhenSent(name) {
  return name === "coverage" ? state.board.coverage : state.clocks[name];
}

function lose() {
  feed?.close();
  lostAt ??= performance.now();
  after(RETRY_MS, () => probe(!feed?.hasSpoken));
  setConnected(false);
  redraw();
}

/**
 * Firefox puts off a WebSocket for up to a minute after failed ones, so a fetch tries first.
 * If the box answers at once, though the feed never spoke, the fault is in that kind of feed.
 * @param {boolean} suspectsTheFeed
 */
async function probe(suspectsTheFeed) {
  const lost = feed;
  const problem = await get("/api/session").then(
    () => null,
    (error) => error.code,
  );
  if (feed !== lost) return;
  if (problem === "no_table") return location.assign("/where");
  if (problem === "no_answer") return after(RETRY_MS, () => probe(false));
  if (suspectsTheFeed) switchFeeds();
  reconnect();
}

/** @param {number} milliseconds @param {() => void} action */
function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

/** @param {boolean} isConnected */
function setConnected(isConnected) {
  if (isConnected === connected) return;
  connected = isConnected;
  document.documentElement.classList.toggle("lost", !connected);
  if (connected) checkSession();
  for (const listener of connectionListeners) listener(connected);
}
