// The replay on the scoreboard and the overlay: after a highlight, or when the referee asks.
// Each page gives it a place of its own in its layout, so it covers no clock.

import { onNews } from "../../common/live.js";
import { isNewPlay } from "../../common/moments.js";
import { html, onRedraw, redraw } from "../../common/page.js";
import { followClips } from "./game-clips.js";
import { isSame, Player } from "./player.js";

const SECOND_LOOK_SPEED = 0.5;
const LONGEST_SECOND_LOOK_SECONDS = 4; // the end of a longer run
const PATIENCE_MS = 10_000; // for a clip to come, or a picture to move

/** @type {{ game: number, play: number } | null} */
let due = null;
let timer = 0;

// Hundreds may watch, so the list is read only while a replay is due.
const clips = followClips(() => due?.game);
const player = new Player(lookAgainOrEnd);
player.video.addEventListener("timeupdate", waitAwhile);

onNews((state, previous) => {
  const { camera, latest, game_id: game } = state;
  const isUndone = state.redo !== null && state.undo !== previous.undo;
  const wentBack = (latest?.number ?? 0) < (previous.latest?.number ?? 0);
  const hasRun = state.board.running || camera?.run?.id !== previous.camera?.run?.id;
  if (due && (hasRun || isUndone || wentBack || game !== previous.game_id)) end();
  if (!camera || state.board.running) return;
  if (camera.replay && camera.replay.serial !== previous.camera?.replay?.serial) {
    begin(camera.replay.game, camera.replay.play);
  } else if (camera.status !== "off" && latest?.highlight && isNewPlay(previous, state)) {
    if (!due) begin(game, latest.number); // the extra point does not cut its touchdown short
  }
});

onRedraw(() => {
  player.clips = clips.of(due?.play);
  if (player.clip && !player.clips.some((clip) => isSame(clip, player.clip))) end();
  else if (!player.clip && player.clips.length) player.play();
});

/** Null between replays. */
export function replay() {
  if (!player.clip) return null;
  return html`<figure class="replay">${player.video}<figcaption>Replay</figcaption></figure>`;
}

/** @param {number} game @param {number} play */
function begin(game, play) {
  end();
  due = { game, play };
  clips.readAfresh();
  waitAwhile();
}

function lookAgainOrEnd() {
  const { clip, speed, problem } = player;
  if (!clip || speed < 1 || problem) return end();
  player.speed = SECOND_LOOK_SPEED;
  player.play(clip);
  player.seek(Math.max(player.span.from, clip.run_end_seconds - LONGEST_SECOND_LOOK_SECONDS));
}

function waitAwhile() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    end();
    redraw();
  }, PATIENCE_MS);
}

function end() {
  due = null;
  player.close();
  player.speed = 1;
}
