// Starting and stopping the camera.

import { button } from "../../common/forms.js";
import { html } from "../../common/page.js";
import { start, stop, stream } from "./devices.js";

export function controls() {
  return html`<div>
    ${stream ? button("Stop the camera", stop) : button("Start the camera", start, "primary")}
  </div>`;
}
