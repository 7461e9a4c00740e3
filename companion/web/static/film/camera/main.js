// The table's camera: a laptop's own, or a phone with the key in its address.

import { stayAwake } from "../../common/awake.js";
import { header } from "../../common/header.js";
import { connect, state } from "../../common/live.js";
import { html, mount } from "../../common/page.js";
import { controls } from "./controls.js";
import { picture } from "./picture.js";

function page() {
  return html`${header()}
    <main class="page stack">
      <h1>The camera</h1>
      ${state && parts()}
    </main>`;
}

function parts() {
  return html`
    ${picture()}
    ${controls()}
  `;
}

mount(document.body, page);
stayAwake();
connect();
