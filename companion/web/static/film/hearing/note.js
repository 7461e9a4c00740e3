// What the referee's page says when the board cannot be heard as it should.

import { state } from "../../common/live.js";
import { html } from "../../common/page.js";

export const CROWDED = "The microphone cannot tell this board from another.";

/** A loss matters only if a kick is next, or there is a camera. @param {boolean} isKickNext */
export function hearingNote(isKickNext) {
  const { listening } = state.board;
  if (listening === "crowded") return html`<b>${CROWDED}</b>`;
  const matters = isKickNext || state.camera?.status === "filming";
  return listening === "lost" && matters && html`<b>The microphone is lost.</b>`;
}
