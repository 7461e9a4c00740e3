// The scoreboard, for a TV beside the table.

import { stayAwake } from "../../common/awake.js";
import { field } from "../../common/field.js";
import { fitted } from "../../common/fitted.js";
import { button } from "../../common/forms.js";
import { header } from "../../common/header.js";
import { connect, state } from "../../common/live.js";
import { momentBanner } from "../../common/moments.js";
import { counted } from "../../common/numerals.js";
import { html, mount } from "../../common/page.js";
import { scoreBar } from "../../common/score-bar.js";
import { boardStatus, setupClock, sharedClock, situation } from "../../common/situation.js";
import { rememberSound, soundControls, tapForSoundNotice } from "../../common/sound.js";
import { upNext } from "../../common/up-next.js";
import { replay } from "../../film/replay/broadcast.js";
import { logo } from "../../posts/live-logos.js";
import { leadersRow } from "./leaders.js";

const IDLE_MS = 4000;
const FIELD_DEPTH_YARDS = 16;
const DEPTH_OVER_LEADERS_YARDS = 8;
const isWide = matchMedia("(orientation: landscape)");

function page() {
  const fullScreen = document.fullscreenEnabled && button("Full screen", toggleFullScreen);
  const tools = html`<div class="row tools">${soundControls()}${fullScreen}</div>`;
  return html`${header(tools)}${state && scoreboard()}`;
}

function scoreboard() {
  const { title, detail } = situation(state);
  const { look, text } = boardStatus();
  const leaders = leadersRow();
  const depth = leaders && isWide.matches ? DEPTH_OVER_LEADERS_YARDS : FIELD_DEPTH_YARDS;
  return html`<main>
    <h1 class="visually-hidden">Scoreboard</h1>
    ${scoreBar(logo)}${tapForSoundNotice()}
    <div class="stage">
      ${clock(setupClock("home"), "home")}
      <div class="middle">
        ${clock(sharedClock())}${replay()}
        <div class="situation">
          ${fitted("down", title)}
          ${fitted("spot", detail)}
          <div class="status" role="status" data-look=${look} data-text=${text}>
            ${fitted("status-words", text)}
          </div>
        </div>
      </div>
      ${clock(setupClock("away"), "away")}
    </div>
    <div class="pitch ${leaders && "with-leaders"}">${field(depth)}${leaders}${momentBanner()}</div>
    <div class="ticker">
      ${fitted("ticker-words", upNext()?.words ?? state.news ?? state.latest?.words)}
      <p class="drive">${driveWords()}</p>
    </div>
  </main>`;
}

/** @param {ReturnType<typeof sharedClock>} shown @param {Side} [side] */
function clock(shown, side) {
  const { look, text = "", label } = shown ?? {};
  return html`<div class="clock" role="timer" ?hidden=${!shown} data-look=${look} data-side=${side}
    aria-label=${side && `${side} set-up clock`}
    ><b class="${text.length > 2 && "long"}">${text}</b><span>${label}</span></div>`;
}

function driveWords() {
  const { drive } = state;
  if (!drive?.plays) return "";
  const yards = drive.start === null ? "" : `, ${counted(drive.yards, "yard")}`;
  return `Drive: ${counted(drive.plays, "play")}${yards}`;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

// The header leaves a TV's picture once nobody is using it.
let idleTimer = 0;
function showHeaderAwhile() {
  clearTimeout(idleTimer);
  document.body.classList.remove("idle");
  idleTimer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
}

for (const use of ["pointermove", "pointerdown", "keydown"])
  addEventListener(use, showHeaderAwhile);
showHeaderAwhile();
rememberSound();
mount(document.body, page);
stayAwake();
connect();
