// The table's camera: a laptop's own, or a phone with the key in its address.

import { stayAwake } from "../../common/awake.js";
import { header } from "../../common/header.js";
import { connect, state } from "../../common/live.js";
import { html, mount } from "../../common/page.js";
import { listener, listenWhenWanted } from "../hearing/listening.js";
import { hearingPanel } from "../hearing/panel.js";
import { stillButtons, stillOnShow } from "../replay/formation.js";
import { controls } from "./controls.js";
import { isOn, start } from "./devices.js";
import { filmEachRun } from "./filming.js";
import { key } from "./key.js";
import { sendWhatWaits } from "./outbox.js";
import { phoneCode } from "./phone-code.js";
import { picture } from "./picture.js";
import { space } from "./space.js";

const ABOUT =
  "Point it at the board. Each run becomes a clip, with its sound, and nothing between runs is kept or sent.";
const NOT_AT_A_HUB =
  "A hub and its phone tables keep no clips. To film a game, play it on a box or a laptop of its own, which can join this hub.";

function page() {
  return html`${header()}
    <main class="page stack">
      <h1>The camera</h1>
      ${state && (state.camera ? parts() : html`<p>${NOT_AT_A_HUB}</p>${hearingPanel()}`)}
    </main>`;
}

function parts() {
  return html`
    ${!isOn && html`<p class="muted">${ABOUT}</p>`}
    ${picture(stillOnShow())}
    ${stillButtons()}
    ${controls()}
    ${hearingPanel()}
    ${!key && phoneCode()}
    ${space()}
  `;
}

/** To leave this page would stop its camera and its microphone. @param {MouseEvent} event */
function openLinkInAnotherTab({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (link && (isOn || listener)) link.target = "_blank";
}

addEventListener("click", openLinkInAnotherTab);
document.body.classList.toggle("is-phone", Boolean(key));
mount(document.body, page);
filmEachRun();
listenWhenWanted();
sendWhatWaits();
if (isOn) start();
stayAwake();
connect();
