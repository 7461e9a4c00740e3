// The live picture.

import { html } from "../../common/page.js";
import { stream } from "./devices.js";

/** Each of `overlays` lies over it. @param {View[]} overlays */
export function picture(...overlays) {
  if (!stream) return "";
  return html`<div class="picture">
    <video .srcObject=${stream} .muted=${true} autoplay playsinline aria-label="The live picture"></video>
    ${overlays}
  </div>`;
}
