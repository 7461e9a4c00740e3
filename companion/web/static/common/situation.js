// What the screens say about the game as it stands. Clocks round up, so 0 means that time is out.

import { clock, connected, state } from "./live.js";
import { SIDES } from "./teams.js";

export const ONLY_HERE = "It was started for this computer alone, so no phone can open it.";
const LOOPBACK = /^http:\/\/(127\.|localhost|\[::1\])/;
const URGENT_SECONDS = 10;
/** @type {[Parameters<typeof clock>[0], string][]} */
const SHARED_CLOCKS = [
  ["coverage", "Coverage"],
  ["timeout", "Time-out"],
  ["extra_point", "To kick"],
  ["play", "Play clock"],
  ["pass", "To pass"],
  ["adjust", "To adjust"],
];
const AWAITED = { run_back: "Run-back", fumble: "Fumble?", interception: "Interception?" };
/** @type {WordsFor<Api.Play>} */
const KICKS = { punt: "Punt", field_goal: "Field goal" };

/** A headline, such as "3rd & 4", and a detail, such as "Ball at Bears 38". @param {State} state */
export function situation(state) {
  const { teams, words, winner, choosing, possession, awaiting, next } = state;
  if (winner) {
    return { title: "Final", detail: winner === "tie" ? "A tie" : `${teams[winner].name} win` };
  }
  if (choosing) {
    const isRound = state.plays_in_period === null && state.clocks.game === null;
    const title = isRound ? "First or second?" : "Kick or receive?";
    return { title, detail: `${teams[choosing].name} to choose` };
  }
  if (!possession)
    return { title: "Coin toss", detail: `${teams.away.name} at ${teams.home.name}` };
  const detail = words.spot ? `Ball at ${words.spot}` : `${teams[possession].name} ball`;
  if (awaiting) return { title: AWAITED[awaiting], detail };
  // "4th & 10" alone does not say that a kick has been called.
  const kick = next && KICKS[next] !== words.down ? KICKS[next] : undefined;
  return { title: words.down ?? "", detail: kick ? `${kick}. ${detail}` : detail, kick };
}

/** "Bears 7, Lions 0". @param {State} state */
export function scoreWords({ teams, score }) {
  return SIDES.map((side) => `${teams[side].name} ${score[side]}`).join(", ");
}

/** A side's set-up clock, or null when it has none to show. @param {Side} side */
export function setupClock(side) {
  const { phase, running, late, ready } = state;
  const seconds = clock(side);
  if (seconds === null || (phase !== "setup" && phase !== "set")) return null;
  const text = `${Math.ceil(seconds)}`;
  if (late.includes(side) || seconds === 0) return { text, look: "late", label: "Time is up" };
  if (running.includes(side)) {
    const urgent = seconds <= URGENT_SECONDS;
    return { text, look: urgent ? "urgent" : "running", label: urgent ? "Hurry" : "Setting up" };
  }
  if (ready.includes(side)) return { text, look: "set", label: "Set" };
  return { text, look: "held", label: "Stopped" };
}

/** The clock that belongs to neither side, or null when there is none. */
export function sharedClock() {
  for (const [name, label] of SHARED_CLOCKS) {
    const seconds = clock(name);
    if (seconds === null) continue;
    if (name === "coverage") {
      return { text: (Math.ceil(seconds * 10) / 10).toFixed(1), look: "running", label };
    }
    const look = seconds <= URGENT_SECONDS ? "urgent" : "running";
    return { text: `${Math.ceil(seconds)}`, look, label };
  }
  return null;
}

/** Whether no phone can reach the table. */
export function isOnlyHere() {
  return LOOPBACK.test(state.address);
}

/** Whether the game on the table is past its toss. */
export function hasBegun() {
  return state.phase !== "toss" || state.period > 1;
}

/** Whether another game would leave this one unfinished. */
export function isUnderWay() {
  return hasBegun() && state.phase !== "final";
}

/** A game that is over is not said to be paused. */
export function isPaused() {
  return state.paused && state.phase !== "final";
}

/** What the board is doing, and who may run it. */
export function boardStatus() {
  if (!connected) return { look: "off", text: "" };
  const { switch: side, teams } = state;
  const center = state.solitaire ? "You" : "Referee";
  const holder = side === "home" || side === "away" ? teams[side].name : center;
  if (state.board.running) {
    const whose = state.warm_up ? ": warm-up" : side || state.has_box ? `: ${holder}` : "";
    return { look: "running", text: `Board running${whose}` };
  }
  if (state.warm_up) return { look: "ready", text: "Warm-up" };
  if (isPaused()) return { look: "paused", text: "Paused" };
  if (state.panel.awaits_back) return { look: "paused", text: "Undone: tap Back" };
  return side ? { look: "ready", text: `Switch: ${holder}` } : { look: "off", text: "" };
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
