// The front page: the table with its box, real or simulated, and the way to the other pages.

import { isSignedIn } from "../common/api.js";
import { stayAwake } from "../common/awake.js";
import { backupsCard } from "../common/backups.js";
import { header } from "../common/header.js";
import { connect, state } from "../common/live.js";
import { find, html, mount, onRedraw } from "../common/page.js";
import { scoreBar } from "../common/score-bar.js";
import { hasBegun } from "../common/situation.js";
import { soundControls, standInForBuzzer } from "../common/sound.js";
import { upNext } from "../common/up-next.js";
import { board, scrollMenu } from "./board.js";
import { moveFigures } from "./figures.js";
import { firstQuestion } from "./first-question.js";
import { hintLine } from "./hint.js";
import { newHand } from "./simulated-controls.js";
import { units } from "./units.js";
import { welcome } from "./welcome.js";

function page() {
  const next = state.has_box ? null : upNext(); // with a box, the hint says it
  const news = next ? `${next.words}. ${next.reminder}` : (state.news ?? state.latest?.words);
  const latestPlay = html`<p class="latest muted">${news}</p>`;
  const table = state.has_box
    ? html`<div class="table" @mousedown=${keepFocusOffButtons}>
        ${scoreBar()}${board()}${hintLine()}${units()}
        <div class="foot">${latestPlay}${soundControls()}</div>
      </div>`
    : html`<div class="table landing">
        ${hasBegun() && scoreBar()}${(hasBegun() || next) && latestPlay}${isSignedIn && firstQuestion()}
      </div>`;
  return html`<main><h1 class="visually-hidden">The table</h1>${table}${welcome()}${backupsCard()}</main>`;
}

/** With the focus on a button, Enter would press it and not the knob. @param {MouseEvent} event */
function keepFocusOffButtons(event) {
  if (!(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  find(":focus")?.blur();
}

standInForBuzzer((state) => state.simulated);
mount(document.body, () => html`${header()}${state && page()}`);
onRedraw(scrollMenu);
onRedraw(moveFigures);
stayAwake();
connect(newHand);
