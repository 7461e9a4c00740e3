// What the referee's page says of a camera that is in trouble.

import { linkTo, post } from "../common/api.js";
import { button } from "../common/forms.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { Action } from "../common/requests.js";

const givingUp = new Action();

export function cameraNote() {
  const status = state.camera?.status;
  if (status === "full") {
    return html`<b>No room for clips.</b> <a href=${linkTo("/camera")}>Remove some</a>`;
  }
  if (status === "failing") {
    return html`<b>The last clip was lost.</b> Close other programs on the camera's device.`;
  }
  if (status === "filming" && !state.has_box && !state.board.listening) {
    return html`<b>Nothing is filmed</b> until the camera's page listens for the board's sound.`;
  }
  const giveUp = () => givingUp.run(() => post("/api/camera/status", { status: "off" }));
  return (
    status === "lost" && html`<b>The camera is lost.</b> ${button("Do without", giveUp, "quiet")}`
  );
}
