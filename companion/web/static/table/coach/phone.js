// One coach's clock, his three calls, and his claim to the ball. No button ever moves, or changes what it means.

import { linkTo } from "../../common/api.js";
import { fitted } from "../../common/fitted.js";
import { connected, state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { scoreBar } from "../../common/score-bar.js";
import { boardStatus, setupClock, sharedClock, situation } from "../../common/situation.js";
import { soundControls } from "../../common/sound.js";
import { message, onItsWay, tap } from "./calls.js";

/** @import { Coach } from "./calls.js" */

/** @type {[Api.CoachCall, string][]} */
const CALLS = [
  ["timeout", "Time-out"],
  ["carrier", "My man has the ball"],
  ["ready", "I am set"],
];

/** @param {Coach} coach */
export function phone(coach) {
  if (coach.uid !== state.uid) {
    return html`<main class="page stack">
      <h1>This link has ended</h1>
      <p>It was for an earlier game. Scan your code for the one on the table.</p>
      <p><a href=${linkTo("/scoreboard")}>Watch the scoreboard</a></p>
    </main>`;
  }
  const { title, detail } = situation(state);
  const { look, text, label } = face(coach.side);
  return html`<main class="phone" data-side=${coach.side}>
    ${scoreBar()}
    <p class="situation"><b>${title}</b> ${detail}</p>
    <div class="face" data-look=${look}>
      <h1 class="team-fill">${fitted("team-name", state.teams[coach.side].name)}</h1>
      ${fitted(`face-text ${/^\d/.test(text) ? "digits" : ""}`, text, { role: "timer" })}
      <p role="status">${label}</p>
    </div>
    <div class="said">
      <p class="error" role="alert">${message}</p>
      ${claim(coach)}
    </div>
    <div class="calls">${state.game === "electric" && CALLS.map((each) => call(coach, ...each))}</div>
    <div class="row sound">${soundControls()}</div>
  </main>`;
}

/** What matters most to him just now. @param {Side} side */
function face(side) {
  const status = boardStatus();
  if (state.winner) return { look: "held", text: "Final", label: "This link has ended" };
  if (status.look === "paused") return { look: "held", text: "Paused", label: "" };
  const shared = sharedClock();
  if (shared) return { ...shared, label: [shared.label, status.text].filter(Boolean).join(" · ") };
  if (state.switch === side) return { look: "mine", text: "Your switch", label: "" };
  if (state.switch) return { look: "held", text: status.text, label: "Hands off" };
  return setupClock(side) ?? { look: "held", text: "Wait", label: "" };
}

/** @param {Coach} coach */
function claim(coach) {
  if (state.carrier !== coach.side || state.game !== "electric") return null;
  return [!message && html`<b>Your man has the ball</b>`, call(coach, "take_back", "Take it back")];
}

/** @param {Coach} coach @param {Api.CoachCall} name @param {string} words */
function call(coach, name, words) {
  const isOpen = connected && state.coach_calls[coach.side].includes(name);
  const left = name === "timeout" && html`<small>${state.timeouts[coach.side]} left</small>`;
  return html`<button class="button ${name} ${name === "ready" && "primary"}" type="button"
    ?disabled=${!isOpen} aria-busy=${onItsWay === name || null} @click=${() => tap(coach, name)}
    >${words} ${left}</button>`;
}
