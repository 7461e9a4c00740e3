// The line that takes typed plays, and what the box reads in it. Any key on the page goes there.

import { onState, state } from "../../common/live.js";
import { find, html, redraw } from "../../common/page.js";
import { ignoreHeldEnter, Lock, OTHERS_CHANGE_MS } from "./button-rows.js";
import { button } from "./buttons.js";
import { latestVersion, madeLastChange, playKey } from "./commands.js";
import { enter, readingOf, refreshReading, waiting } from "./typed-plays.js";
import { closeTypingHelp, openTypingHelp, typingHint } from "./typing-help.js";

const OVERTAKEN = "The game moved on as you typed. Read it again before you press Enter.";
const BETWEEN_PLAYS = ";";

/** Why Enter did not count, until the line is changed. */
let refusal = "";
/** Someone else has changed the play since this line was begun. */
let isOvertaken = false;
let hasCaret = false;
const enterLock = new Lock();

const input = () => /** @type {HTMLInputElement | null} */ (find("#typed-line"));
const plays = () =>
  (input()?.value ?? "")
    .split(BETWEEN_PLAYS)
    .map((each) => each.trim())
    .filter(Boolean);

onState((_, previous) => {
  const hasMovedOn = previous && playKey(state) !== playKey(previous);
  // On a slow link, the news of one typed play can come after the reply to the next.
  const isOwn = madeLastChange || state.version < latestVersion();
  if (hasMovedOn && !isOwn && plays().length) isOvertaken = true;
  refreshReading(() => plays()[0]);
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isOwnKey = (key.length === 1 && key !== " ") || key === "Backspace";
  if (!isOwnKey || event.metaKey || event.ctrlKey !== event.altKey) return; // AltGr is both
  const hadHelp = closeTypingHelp();
  const isElsewhere = target instanceof Element && target.matches("input:not(#typed-line)");
  if (isElsewhere || find("dialog[open]")) return;
  if (key === "?") event.preventDefault();
  if (key === "?" && !hadHelp) openTypingHelp();
  else takeKeys();
});

/** When a dialog closes, Chromium gives the line its focus back with no caret, and drops the keys. */
export function takeKeys() {
  if (hasCaret) return;
  input()?.blur();
  input()?.focus();
  hasCaret = true;
}

export function typedLine() {
  const keydown = (/** @type {KeyboardEvent} */ event) => {
    ignoreHeldEnter(event);
    if (event.key === "Escape") write("");
  };
  const blurred = () => {
    hasCaret = false;
  };
  const help = button("?", openTypingHelp, { look: "quiet", spoken: "What can be typed" });
  return html`<form class="typed-line ${(plays().length || waiting.length) > 0 && "is-in-use"}" @submit=${submit}>
    <input id="typed-line" aria-label="Type a play" aria-describedby="reading"
      placeholder=${typingHint()} autocomplete="off" autocapitalize="none"
      spellcheck="false" @input=${edited} @keydown=${keydown} @blur=${blurred}>
    ${help}
    <p id="reading" aria-live="polite">${reading()}</p>
  </form>`;
}

function reading() {
  const [text] = plays();
  if (waiting.length) return html`<span class="muted">Entering ${waiting.join("; ")}…</span>`;
  if (!text) return null;
  const { words, next, command, form } = readingOf(text) ?? {};
  if (refusal === OVERTAKEN) return html`<b class="refused">${refusal}</b><span>${words}</span>`;
  if (refusal) return html`<b class="refused">Not entered. ${refusal}</b>`;
  if (!(command || form)) return html`<span class="muted">${words ?? "…"}</span>`;
  return html`<b>${words}</b>${next && html`<span class="muted">Next, ${next}.</span>`}`;
}

/** @param {string} text */
function write(text) {
  const line = input();
  if (line) line.value = text;
  edited();
}

function edited() {
  refusal = "";
  isOvertaken &&= plays().length > 0;
  refreshReading(() => plays()[0]);
  redraw();
}

/** The line is emptied at once, for the next play. @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const typed = plays();
  if (enterLock.isOn || !typed.length) return;
  if (isOvertaken) {
    isOvertaken = false;
    return askToReadAgain();
  }
  write("");
  enter(typed, giveBack);
}

/** What was not entered goes back, ahead of anything typed since. @type {Parameters<typeof enter>[1]} */
function giveBack(unsent, why) {
  const typedSince = input()?.value ?? "";
  write([...unsent, typedSince].filter(Boolean).join(`${BETWEEN_PLAYS} `));
  if (why.code === "stale") {
    isOvertaken = typedSince !== "";
    askToReadAgain();
  } else refusal = why.message;
}

function askToReadAgain() {
  refusal = OVERTAKEN;
  enterLock.start(OTHERS_CHANGE_MS);
  redraw();
}
