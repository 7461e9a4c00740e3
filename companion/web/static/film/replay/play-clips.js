// The way to each play's clips, on a game's page.

import { html } from "../../common/page.js";
import { followClips } from "./game-clips.js";
import { openViewer } from "./viewer.js";

/** @type {number | undefined} */
let game;
const clips = followClips(() => game);

/** @param {number} id @param {Api.PlayLine} line */
export function replayButton(id, { number, words }) {
  if (game !== id) {
    game = id;
    clips.readAfresh();
  }
  if (!clips.of(number).length) return null;
  return html`<button class="button quiet no-print" aria-label="Replay play ${number}"
    @click=${() => openViewer(words, () => clips.of(number))}>Replay</button>`;
}
