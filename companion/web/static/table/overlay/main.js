// A score bar on a transparent page, for a stream.

import { fitted } from "../../common/fitted.js";
import { connect, connected, state } from "../../common/live.js";
import { momentBanner } from "../../common/moments.js";
import { html, mount } from "../../common/page.js";
import { scoreBar } from "../../common/score-bar.js";
import { isPaused, setupClock, sharedClock, situation } from "../../common/situation.js";
import { replay } from "../../film/replay/broadcast.js";
import { logo } from "../../posts/live-logos.js";

function page() {
  return html`${state && overlay()}
    <p class="no-signal" role="alert">${connected === false && "No connection to the box"}</p>`;
}

function overlay() {
  const { title, detail } = situation(state);
  const shared = sharedClock();
  const aside = isPaused() ? "Paused" : shared && `${shared.label} ${shared.text}`;
  const words = [title, detail, aside].filter(Boolean).join(" · ");
  return html`<main>
    <h1 class="visually-hidden">Score overlay</h1>
    ${replay()}${momentBanner()}
    ${scoreBar(logo)}
    <div class="strip">${clock("home")}${fitted("strip-words", words)}${clock("away")}</div>
  </main>`;
}

/** @param {Side} side */
function clock(side) {
  const shown = setupClock(side);
  const words = shown && `${shown.label} ${shown.look === "late" ? "" : shown.text}`;
  return html`<span class="strip-clock" data-look=${shown?.look ?? "off"}>${words}</span>`;
}

mount(document.body, page);
connect();
