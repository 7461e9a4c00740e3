// What can be typed: the whole list in a sheet, and the likeliest two in an empty line.

import { get } from "../../common/api.js";
import { state } from "../../common/live.js";
import { find, html } from "../../common/page.js";
import { Loaded } from "../../common/requests.js";
import { openBottomSheet } from "./bottom-sheet.js";

const list = new Loaded(() => get("/api/typing"));
/** @type {{ close: () => void } | undefined} */
let sheet;

export function openTypingHelp() {
  const group = (/** @type {Api.ExampleGroup} */ { title, examples }) =>
    html`<section><h3 class="eyebrow">${title}</h3>
      <dl>${examples.map((each) => html`<dt>${keys(each)}</dt><dd>${each.meaning}</dd>`)}</dl>
    </section>`;
  const { home, away } = state.teams;
  const body = () => html`<p class="muted"><kbd>h</kbd> is ${home.name} and <kbd>a</kbd> is
      ${away.name}. Enter accepts a line, and Esc clears it.</p>
    <div class="typing-help" tabindex="0" role="group" aria-label="Examples">${groups().map(group)}</div>`;
  sheet = openBottomSheet("What can be typed", body);
}

/** Says whether it was open. */
export function closeTypingHelp() {
  const isOpen = find("dialog[open] .typing-help") !== null;
  if (isOpen) sheet?.close();
  return isOpen;
}

export function typingHint() {
  const { phase, choosing, awaiting, next } = state;
  const moment = choosing ? "choice" : awaiting ? "flip" : (next ?? phase);
  const likeliest = groups()
    .flatMap(({ examples }) => examples)
    .filter(({ hint_at: moments }) => moments.includes(moment))
    .flatMap(({ typed }) => typed);
  return `Type ${likeliest.slice(0, 2).join(" or ") || "a play"}, then Enter`;
}

function groups() {
  return (list.value ?? []).filter(({ game }) => game === null || game === state.game);
}

/** @param {Api.Example} example */
function keys({ typed }) {
  return typed.map((each) => html`<kbd>${each}</kbd> `);
}
