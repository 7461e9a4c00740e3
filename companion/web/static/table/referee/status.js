// What the referee should know: the down and the clocks, what holds up the game, the last play,
// a rule, and a tap that failed.

import { TABLE_PATH } from "../../common/api.js";
import { fitted } from "../../common/fitted.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { boardStatus, setupClock, sharedClock, situation } from "../../common/situation.js";
import { SIDES } from "../../common/teams.js";
import { notClearedWords, upNext } from "../../common/up-next.js";
import { cameraNote } from "../../film/camera-note.js";
import { hearingNote } from "../../film/hearing/note.js";
import { lastPlayButton } from "../../film/replay/last-play.js";
import { postLink } from "../../posts/post-link.js";
import { button } from "./buttons.js";
import { message, say, tap } from "./commands.js";
import { COVERED } from "./coverage-timer.js";
import { hubWords } from "./hub-sheet.js";
import { spotLabel } from "./spots.js";

const PAUSED = html`<p>Paused: everything waits for Resume.</p>`;

/** A coach who plays alone has no next pair waiting for the table. */
export function postIsNext() {
  return state.phase === "final" && state.solitaire;
}

/** With no teams named yet, a toss would begin a friendly in place of the hub's matchup. */
export function matchupToStart() {
  const { home, away } = state.teams;
  const isBlank = state.phase === "toss" && home.name === "Home" && away.name === "Away";
  return isBlank ? upNext() : null;
}

export function stateLine() {
  const { title, detail, kick } = situation(state);
  const headline = state.winner ? result(detail) : kick ? `${kick}, ${title}` : title;
  return html`<div class="state-line">
    <p class="situation">
      <strong>${headline}</strong> ${state.spot !== null && spotLabel(state.spot)}
    </p>
    <p class="status">${chips()}${!postIsNext() && postLink()}</p>
  </div>`;
}

/** A long name is cut short, and not the word after it. @param {string} words "Bears win" */
function result(words) {
  const end = words.lastIndexOf(" ");
  return html`<span class="spot"><bdi>${words.slice(0, end)}</bdi>${words.slice(end)}</span>`;
}

/** The clock or the switch that matters now. */
function chips() {
  const shared = sharedClock();
  if (shared || state.phase !== "setup") {
    const { look, text } = shared ?? boardStatus();
    const words = shared ? `${shared.label} ${text}` : text;
    return words && html`<span class="chip" data-look=${look}>${words}</span>`;
  }
  return SIDES.map((side) => {
    const { look, text } = setupClock(side) ?? {};
    const team = html`<span class="visually-hidden">${state.teams[side].name}: </span>`;
    return html`<span class="chip" data-look=${look} data-side=${side}
      >${team}${look === "set" ? "Set" : text}</span>`;
  });
}

export function notes() {
  const dismiss = button("", () => say(""), { look: "quiet", icon: "close", spoken: "Dismiss" });
  const hold = holdUp();
  // A button that ends a hold needs the whole width.
  const replay = (!hold || hold === PAUSED) && lastPlayButton();
  return html`<div class="notes">
    <section tabindex="0" aria-label="Notes">
      <div class="hold">${hold}</div>
      <div class="lines" aria-live="polite">${lines()}</div>
    </section>
    ${replay}
    <div class="message" role="alert">${message && html`<p>${message}</p>${dismiss}`}</div>
  </div>`;
}

function lines() {
  const { teams, choosing, latest, news, undo, words } = state;
  const own = { ...state.weigh_in, home: teams.home.name, away: teams.away.name };
  const story = state.awaiting ? news : latest?.words;
  // A phone leaves the last play out if Undo names it, or if a reminder needs the room.
  const isSpare = !news && (story === undo || words.reminder);
  const challenge = state.weigh_in.last_challenge;
  const isFresh = challenge?.after_play === (latest?.number ?? 0);
  return [
    ["camera-note", cameraNote()],
    ["camera-note", hearingNote(COVERED.includes(state.next))],
    [`news challenge ${challenge?.verdict}`, isFresh && challenge.words],
    // The score bar says "Last play" only when it has no game clock to show.
    ["warning", state.play_ends_half && state.clocks.game !== null && "Last play"],
    ["news", choosing && `${teams[choosing].name} to choose.`],
    ["news", state.phase === "toss" && !choosing && !upNext() && "Toss a coin. Who won?"],
    [isSpare ? "news spare" : "news", story],
    ["reminder", friendlyWords()],
    ["reminder", words.clock],
    ["reminder", words.reminder],
    ["reminder", upNext()?.reminder ?? notClearedWords(own)],
    ["reminder", state.hub && state.phase === "final" && hubWords(state.hub)],
  ].map(([look, line]) => line && html`<p class=${look}>${line}</p>`);
}

/** At a phone table, whose coaches have come to play a matchup. */
function friendlyWords() {
  const { hub, matchup, phase } = state;
  if (!TABLE_PATH || matchup || phase === "final" || upNext()) return "";
  return hub?.next
    ? `This is a friendly. For ${hub.next.home} v ${hub.next.away}, choose More and then New game.`
    : `${hub?.name} has no matchup just now, so this game is a friendly.`;
}

/** What holds up the game, and the button that ends it. */
function holdUp() {
  /** @param {string} words @param {string} label @param {Command} command */
  const ending = (words, label, command) =>
    html`${fitted("hold-words", words)}${button(label, () => tap(command))}`;
  const { team, next, challenge_is_open: isOpen, takes_weights: takesWeights } = state.weigh_in;
  if (isOpen) {
    const figure = next?.number ? `#${next.number}, ` : "";
    return ending(`Challenge: ${figure}${team}`, "Call it off", { do: "end_weigh_in" });
  }
  if (team !== null) {
    const words = takesWeights ? `Weighing in: ${team}` : "The weighing is done";
    return ending(words, "End the weigh-in", { do: "end_weigh_in" });
  }
  if (state.warm_up) {
    return ending("Any switch runs the board", "End the warm-up", { do: "end_warm_up" });
  }
  if (state.hub?.called_off) return ending("Called off", "Free the table", { do: "new_game" });
  const given = upNext();
  if (given && matchupToStart()) return fitted("hold-words", given.words);
  if (given) return ending(given.words, "Start", given.command);
  if (state.paused) return PAUSED;
  return state.clocks.timeout !== null && ending("Time-out", "End the time-out", { do: "resume" });
}
