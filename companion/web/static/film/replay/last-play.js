// The last play on the referee's page. It plays by itself in a corner, and a tap opens the viewer.

import { onState, state } from "../../common/live.js";
import { html, onRedraw } from "../../common/page.js";
import { lockPage } from "../../table/referee/button-rows.js";
import { say } from "../../table/referee/commands.js";
import { followClips } from "./game-clips.js";
import { isSame, Player } from "./player.js";
import { openViewer } from "./viewer.js";

const clips = followClips(() => state?.game_id);
const player = new Player();
/** Whether a clip that comes now is of a fresh run. One that an undo brings back does not play. */
let isAwaited = false;
/** @type {HTMLDialogElement | undefined} */
let viewer;

onState((_, previous) => {
  if (!previous) return;
  if (state.redo !== null && state.version !== previous.version) isAwaited = false;
  if (state.camera?.run?.id === previous.camera?.run?.id) return;
  isAwaited = true;
  viewer?.close();
});

onRedraw(() => {
  const [newest, known] = [lastPlay().at(-1), player.clips.at(-1)];
  player.clips = lastPlay();
  if (isSame(newest, known)) return;
  if (!newest) return player.close();
  if (isAwaited) player.play(newest);
  else player.showStop(newest);
});

export const hasLastPlay = () => player.clip !== undefined;

export function lastPlayButton() {
  if (!hasLastPlay()) return null;
  return html`<button class="last-play" aria-label="Replay" @click=${openLastPlay}
    >${player.video}<span>Replay</span></button>`;
}

export function openLastPlay() {
  const { clip } = player;
  if (!clip) return say("The camera has no clip of the last play.");
  if (viewer?.open) return;
  const title = clip.play === state.latest?.number ? state.latest.words : "This play";
  viewer = openViewer(title, () => clips.of(clip.play));
  viewer.addEventListener("close", lockPage);
}

/** The play that is under way, once it has a clip. With a box, one that is not live was undone. */
function lastPlay() {
  if (!state) return [];
  const ended = state.latest?.number ?? 0;
  const underWay = state.phase === "live" || !state.has_box ? clips.of(ended + 1) : [];
  return underWay.length ? underWay : clips.of(ended);
}
