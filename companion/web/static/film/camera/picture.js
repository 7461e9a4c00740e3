// The live picture.

import { html, withElement } from "../../common/page.js";
import { stream } from "./devices.js";

/** Each of `overlays` lies over it. @param {View[]} overlays */
export function picture(...overlays) {
  if (!stream) return "";
  return html`<div class="picture">
    <video ${withElement(show)} .muted=${true} autoplay playsinline aria-label="The live picture"></video>
    ${overlays}
  </div>`;
}

/** To be given its stream again would blank it. @param {HTMLElement} video */
function show(video) {
  if (video instanceof HTMLVideoElement && video.srcObject !== stream) video.srcObject = stream;
}
