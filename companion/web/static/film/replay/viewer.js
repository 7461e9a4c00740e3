// One play, as large as the screen allows: slowly, a frame at a time, and magnified.

import { button, openDialog } from "../../common/forms.js";
import { controlled, html, onRedraw, redraw } from "../../common/page.js";
import { isSame, Player, SLOW_SPEED } from "./player.js";
import { Sharing } from "./sharing.js";
import { Zoom } from "./zoom.js";

const ZOOM_STEP = 2;
const PAN_PIXELS = 60;
const DOUBLE_TAP_MS = 400;
const ICONS = {
  back: "M6 5v14M19 5l-9 7 9 7z",
  on: "M18 5v14M5 5l9 7-9 7z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  in: "M10 3a7 7 0 100 14 7 7 0 000-14zM15 15l6 6M7 10h6M10 7v6",
  out: "M10 3a7 7 0 100 14 7 7 0 000-14zM15 15l6 6M7 10h6",
};
const KEYS = html`<p class="viewer-keys muted"><kbd>←</kbd> <kbd>→</kbd> a frame · <kbd>Space</kbd> play ·
    <kbd>S</kbd> slow · <kbd>End</kbd> the stop · <kbd>+</kbd> <kbd>−</kbd> zoom ·
    <kbd>Shift</kbd> and an arrow to move about · <kbd>Esc</kbd> close</p>`;

/**
 * It follows `clipsNow`, and closes if that has none.
 * @param {string} title @param {() => Api.Clip[]} clipsNow
 */
export function openViewer(title, clipsNow) {
  const player = new Player();
  const zoom = new Zoom(player.video);
  const sharing = new Sharing(player);
  player.clips = clipsNow();
  player.play();
  player.video.addEventListener("timeupdate", redraw);
  const view = (/** @type {HTMLDialogElement} */ dialog) => html`<div class="viewer-head">
      <h2>${title}</h2>${button("Close", () => dialog.close(), "quiet")}
    </div>
    ${zoom.view(html`<p role="alert">${player.problem}</p>`)}
    <div class="viewer-controls">${timeline(player)}${controls(player, zoom)}${sharing.view(KEYS)}</div>`;
  const dialog = openDialog("Replay", view, "viewer");
  const stopFollowing = onRedraw(() => {
    player.clips = clipsNow();
    if (!player.clips.some((clip) => isSame(clip, player.clip))) dialog.close();
  });
  dialog.addEventListener("close", () => {
    stopFollowing();
    player.close();
  });
  dialog.addEventListener("keydown", (event) => obeyKey(event, player, zoom));
  // The second half of a double tap must not land on what the first has opened.
  const openedAt = performance.now();
  const guard = (/** @type {MouseEvent} */ event) => {
    if (!event.detail || event.timeStamp - openedAt > DOUBLE_TAP_MS) return;
    event.preventDefault();
    event.stopPropagation();
  };
  dialog.addEventListener("click", guard, { capture: true });
  return dialog;
}

/** @param {Player} player */
function timeline(player) {
  const { clip, clips, span, seconds } = player;
  const drag = (/** @type {On<HTMLInputElement>} */ { currentTarget: slider }) => {
    player.pause();
    player.seek(slider.valueAsNumber);
    redraw();
  };
  const runs = clips.map(
    (run, place) => html`<button class="button quiet" aria-pressed=${isSame(run, clip)}
      @click=${redrawing(() => player.play(run))}>Run ${place + 1}</button>`,
  );
  const time = `${(Math.round(100 * (seconds - (clip?.run_start_seconds ?? 0))) / 100).toFixed(2)} s`;
  return html`<div class="viewer-time">
      ${runs.length > 1 && html`<div class="viewer-runs">${runs}</div>`}
      <input type="range" aria-label="Time into the run" aria-valuetext=${time} min=${span.from}
        max=${span.to} step="any" .value=${controlled(`${seconds}`)} @input=${drag}>
      <span>${time}</span>
    </div>`;
}

/** @param {Player} player @param {Zoom} zoom */
function controls(player, zoom) {
  const { isPlaying, speed, clip } = player;
  const toggle = isPlaying ? "Pause" : "Play";
  return html`<div class="viewer-buttons">
    ${iconButton("Back a frame", "back", "←", () => player.step(-1))}
    ${iconButton(toggle, isPlaying ? "pause" : "play", "Space", () => player.playOrPause(), true)}
    ${iconButton("On a frame", "on", "→", () => player.step(1))}
    <button class="button" title="S" aria-pressed=${speed < 1}
      @click=${redrawing(() => changeSpeed(player))}>Slow</button>
    <button class="button" title="Where the board stopped (End)"
      @click=${redrawing(() => clip && player.showStop(clip))}>The stop</button>
    ${iconButton("Zoom out", "out", "−", () => zoom.magnify(1 / ZOOM_STEP))}
    ${iconButton("Zoom in", "in", "+", () => zoom.magnify(ZOOM_STEP))}
  </div>`;
}

/** @param {string} name @param {keyof ICONS} icon @param {string} key @param {() => unknown} act */
function iconButton(name, icon, key, act, isMain = false) {
  return html`<button class="button ${isMain && "primary"}" aria-label=${name} title="${name} (${key})"
    ?autofocus=${isMain} @click=${redrawing(act)}
    ><svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[icon]} /></svg></button>`;
}

/** @param {Player} player */
function changeSpeed(player) {
  player.speed = player.speed < 1 ? 1 : SLOW_SPEED;
}

/** @param {KeyboardEvent} event @param {Player} player @param {Zoom} zoom */
function obeyKey(event, player, zoom) {
  const { key, shiftKey, repeat } = event;
  // A held key waits for each picture, or none would be seen.
  const step = (/** @type {1 | -1} */ way) => (repeat && player.video.seeking) || player.step(way);
  /** @type {Record<string, () => unknown>} */
  const acts = {
    ArrowLeft: () => (shiftKey ? zoom.move(PAN_PIXELS, 0) : step(-1)),
    ArrowRight: () => (shiftKey ? zoom.move(-PAN_PIXELS, 0) : step(1)),
    ArrowUp: () => zoom.move(0, PAN_PIXELS),
    ArrowDown: () => zoom.move(0, -PAN_PIXELS),
    " ": () => repeat || player.playOrPause(),
    s: () => changeSpeed(player),
    Home: () => player.play(),
    End: () => player.clip && player.showStop(player.clip),
    "+": () => zoom.magnify(ZOOM_STEP),
    "=": () => zoom.magnify(ZOOM_STEP),
    "-": () => zoom.magnify(1 / ZOOM_STEP),
  };
  const act = acts[key] ?? acts[key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  redrawing(act)();
}

/** @param {() => unknown} act */
function redrawing(act) {
  return () => {
    act();
    redraw();
  };
}
