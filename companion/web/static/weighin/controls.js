// The referee's controls: which team is weighed, who is next, and who was last.

import { post, send, TABLE_PATH } from "../common/api.js";
import { button } from "../common/forms.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { SIDES } from "../common/teams.js";
import { oncePerTap, PageAction } from "./actions.js";
import { openChallengeDialog } from "./challenge.js";
import { openGuestDialog } from "./guests.js";
import { typing, typingSettled } from "./typing.js";
import { beingWeighed, isBeingWeighed, teamsInView } from "./weighed.js";
import { capitalized, figureName, readingWords, verdictTag } from "./words.js";

/** @import { Weighed } from "./weighed.js" */

const FINAL = "This game is over. Weighing a team now begins the next game's weigh-in.";
const SETTLED = "The challenge is settled.";

const action = new PageAction();
/** By each command's JSON. @type {Map<string, Promise<void>>} */
const onTheirWay = new Map();

/** @param {Api.CurrentWeighIn} record */
export function controls(record) {
  const { withdrawal, takes_weights: takesWeights } = state.weigh_in;
  const weighing = beingWeighed();
  const [isOver, hasWeighIn] = [
    state.phase === "final",
    state.game === "electric" && !state.is_hub,
  ];
  const isPaused = !weighing && !isOver && state.paused;
  const isUnderWay = !isOver && !(state.phase === "toss" && state.period === 1);
  const zero = () => action.run(() => post("/api/scale/zero"));
  const sides = html`<div class="sides" role="group" aria-label="Team to weigh">
    ${SIDES.map(sideButton)}
  </div>`;
  const notes = [
    !weighing && isOver && hasWeighIn && !record.for_next_game && FINAL,
    !weighing && state.is_hub && "Tap a team's name to weigh it.",
    isPaused && "The game is paused.",
    weighing && !takesWeights && SETTLED,
  ];
  return html`<div class="card weigh-controls">
    ${hasWeighIn && sides}
    <p class="error withdrawal" role="alert">${withdrawal}</p>
    <p class="muted">${notes.find(Boolean)}</p>
    ${weighing && nextRow(weighing.whose)}
    ${lastRow(teamsInView(record))}
    ${typing(record)}
    ${action.errorLine()}
    <div class="row weigh-controls-foot">
      ${hasWeighIn && isUnderWay && button("Challenge", () => openChallengeDialog(record))}
      ${!(state.is_hub || TABLE_PATH) && button("Another team", openGuestDialog, "quiet")}
      ${state.scale.connected && button("Zero the scale", zero, "quiet")}
      ${weighing && button("End weigh-in", () => order({ do: "end_weigh_in" }))}
      ${isPaused && button("Resume the game", () => order({ do: "resume" }), "primary")}
    </div>
  </div>`;
}

/** @param {Side} side */
function sideButton(side) {
  const { side: chosen, takes_weights: takesWeights, challenge_is_open: isOpen } = state.weigh_in;
  const isChosen = side === chosen && takesWeights && !isOpen;
  return html`<button class="button" data-side=${side} aria-pressed=${isChosen}
    @click=${() => isChosen || order({ do: "weigh_in", side })}>
    <span class="swatch"></span><span>Weigh ${state.weigh_in.names[side]}</span>
  </button>`;
}

/** @param {Weighed["whose"]} whose */
function nextRow(whose) {
  const { next, challenge_is_open: isChallenge } = state.weigh_in;
  if (!next && !isChallenge) return null;
  const isAgain = !isChallenge && Boolean(next?.entry);
  const name = next ? figureName(next, "The same figure") : "The challenged figure";
  const isRostersTurn = !isChallenge && next?.figure !== null;
  const leave = isRostersTurn
    ? figureButton("Skip", { do: "skip_figure", ...whose })
    : figureButton("Cancel", isChallenge ? { do: "end_weigh_in" } : { do: "weigh_in", ...whose });
  return html`<div class="figure-row">
    <p class="eyebrow">Next</p>
    <p class="figure-name">
      ${name}${isAgain && ", again"} ${isChallenge && html`<span class="tag">Challenge</span>`}
    </p>
    ${leave}
  </div>`;
}

/** @param {Weighed[]} teams */
function lastRow(teams) {
  const { last, next } = state.weigh_in;
  const team = teams.find(({ whose }) => ("side" in whose ? whose.side : null) === last?.side);
  if (!last || !team) return null;
  const warnings = team.record[team.side].find((each) => each.id === last.id)?.warnings ?? [];
  const mayReweigh = last.verdict === "fail" && next?.entry !== last.id;
  return html`<div class="figure-row">
      <p class="eyebrow">Last</p>
      <p class="figure-name">${figureName(last, team.name)}, ${readingWords(last)} ${verdictTag(last)}</p>
      ${mayReweigh && figureButton("Reweigh", { do: "reweigh", entry: last.id }, "primary")}
      ${isBeingWeighed(team) && figureButton("Drop", { do: "drop_reading" })}
    </div>
    ${warnings.map((warning) => html`<p class="warning">${capitalized(warning)}</p>`)}`;
}

/**
 * "Next" and "last" mean the figures on show, so the box is told which version that is.
 * @param {string} words @param {Command} command
 */
function figureButton(words, command, look = "quiet") {
  const onTap = oncePerTap(() => order(command, state.version));
  return button(words, onTap, look);
}

/**
 * It waits its turn behind the typed weights, and behind another command: the page may show that
 * one's effect, and a new button, before its reply has come. A second tap counts once.
 * @param {Command} command @param {number} [version]
 */
async function order(command, version) {
  const words = JSON.stringify(command);
  if (onTheirWay.has(words)) return;
  const earlier = [...onTheirWay.values()];
  const inTurn = async () => {
    await Promise.all(earlier);
    await action.run(() => typingSettled().then(() => send(command, { version })));
    onTheirWay.delete(words);
  };
  onTheirWay.set(words, inTurn());
}
