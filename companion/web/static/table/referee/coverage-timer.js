// Times a kick's coverage for a board on its own switch. It tells a box nothing. With no box it
// says `snap`, so that the other screens count too; this page's own horn needs no network.
// A count that began with the board's sound is the table's own, and is only shown here.

import { onState, state } from "../../common/live.js";
import { redraw } from "../../common/page.js";
import { soundAfter } from "../../common/sound.js";
import { DOUBLE_TAP_MS } from "./button-rows.js";
import { button } from "./buttons.js";
import { playKey, sendOnce } from "./commands.js";
import { setting } from "./game-rules.js";

/** @type {(Api.Play | null)[]} */
export const COVERED = ["kickoff", "free_kick", "punt"];
const HORN = [0.12, 0.08, 0.8]; // as the box sounds it
const TICK_MS = 50;
const TIME_UP_SHOWN_MS = 3000;

/**
 * @type {{ endsAt: number, ticks: number, isHeard?: boolean, silence?: () => void,
 *   snapped?: Promise<State | null> } | null}
 */
let run = null;
let tappedAt = -Infinity;

onState((state, previous) => {
  const { running, coverage } = state.board;
  const isCounting = run !== null && performance.now() < run.endsAt;
  const hasSounded = state.sound.serial !== previous?.sound.serial;
  if (previous && playKey(state) !== playKey(previous)) stop();
  if (run?.isHeard && isCounting && coverage === null && !hasSounded) stop();
  if (running && coverage && !state.has_box && !isCounting) count(coverage).isHeard = true;
});

export function coverageTimer() {
  const seconds = setting("coverage_seconds");
  if (typeof seconds !== "number" || !COVERED.includes(state.next)) return null;
  const left = run && Math.ceil((run.endsAt - performance.now()) / 100) / 10;
  const [label, detail, look] =
    left === null
      ? ["Coverage", `${seconds} s timer`, ""]
      : left > 0
        ? [left.toFixed(1), run?.isHeard ? "Heard" : "Cancel", "counting"]
        : ["Time", "Switch off", "time-up"];
  const toggle = () => {
    if (run?.isHeard || performance.now() - tappedAt < DOUBLE_TAP_MS) return;
    tappedAt = performance.now();
    if (run) cancel();
    else start(seconds);
    redraw();
  };
  return button(label, toggle, { key: "coverage", look: `timing ${look}`, detail });
}

/** @param {number} seconds */
function count(seconds) {
  stop();
  const endsAt = performance.now() + seconds * 1000;
  const tick = () => {
    if (performance.now() > endsAt + TIME_UP_SHOWN_MS) stop();
    redraw();
  };
  run = { endsAt, ticks: setInterval(tick, TICK_MS) };
  return run;
}

/** @param {number} seconds */
function start(seconds) {
  const run = count(seconds);
  run.silence = soundAfter(seconds, HORN);
  const isSet = !state.has_box && state.phase === "set" && state.switch;
  if (isSet || state.offers.some(({ command }) => command.do === "snap")) {
    run.snapped = sendOnce({ do: "snap" }).catch(() => null);
  }
}

/** Takes back the snap too, unless the game has moved on since. */
async function cancel() {
  const snapped = run && performance.now() < run.endsAt ? run.snapped : null;
  stop();
  const seen = await snapped;
  if (seen) await sendOnce({ do: "undo" }, seen).catch(() => {});
}

function stop() {
  clearInterval(run?.ticks);
  run?.silence?.();
  run = null;
}
