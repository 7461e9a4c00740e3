// The referee's controls: which team is weighed, who is next, and a weight typed in.

import { post, send } from "../common/api.js";
import { button, numberIn } from "../common/forms.js";
import { onState, state } from "../common/live.js";
import { html } from "../common/page.js";
import { Action } from "../common/requests.js";
import { SIDES } from "../common/teams.js";
import { gramsField, lineForm, wholeNumberField } from "./inputs.js";
import { figureName, readingWords, verdictTag, weighedName } from "./words.js";

const FINAL = "This game is over. Weighing a team now begins the next game's weigh-in.";

const action = new Action();
// "Next" and "last" mean the figures on show, so the box is told which version that is.
let version = 0;
onState(() => {
  version = state.version;
});

export function controls() {
  const { side, next, last, withdrawal } = state.weigh_in;
  const isOver = state.phase === "final";
  const isPaused = !side && !isOver && state.paused;
  const zero = () => action.run(() => post("/api/scale/zero"));
  return html`<div class="card weigh-controls">
    <div class="sides" role="group" aria-label="Team to weigh">${SIDES.map(sideButton)}</div>
    <p class="error withdrawal" role="alert">${withdrawal}</p>
    <p class="muted">${!side && isOver && FINAL}${isPaused && "The game is paused."}</p>
    ${side && next && nextRow(next, side)}
    ${last && lastRow(last)}
    ${side && typingForm(side)}
    ${action.errorLine()}
    <div class="row weigh-controls-foot">
      ${state.scale.connected && button("Zero the scale", zero, "quiet")}
      ${side && button("End weigh-in", () => order({ do: "end_weigh_in" }))}
      ${isPaused && button("Resume the game", () => order({ do: "resume" }), "primary")}
    </div>
  </div>`;
}

/** @param {Side} side */
function sideButton(side) {
  const isChosen = side === state.weigh_in.side;
  return html`<button class="button" data-side=${side} aria-pressed=${isChosen}
    @click=${() => isChosen || order({ do: "weigh_in", side })}>
    <span class="swatch"></span><span>Weigh ${weighedName(side)}</span>
  </button>`;
}

/** @param {Api.CalledFigure} next @param {Side} side */
function nextRow(next, side) {
  const isAgain = next.entry !== null;
  return html`<div class="figure-row">
    <p class="eyebrow">Next</p>
    <p class="figure-name">${figureName(next, "The same figure")}${isAgain && ", again"}</p>
    ${!isAgain && button("Skip", () => order({ do: "skip_figure", side }), "quiet")}
    ${isAgain && button("Cancel", () => order({ do: "weigh_in", side }), "quiet")}
  </div>`;
}

/** @param {Api.WeighedFigure} last */
function lastRow(last) {
  const name = figureName(last, weighedName(last.side));
  const drop = button("Drop", () => order({ do: "drop_reading" }), "quiet");
  return html`<div class="figure-row">
    <p class="eyebrow">Last</p>
    <p class="figure-name">${name}, ${readingWords(last)} ${verdictTag(last)}</p>
    ${last.side === state.weigh_in.side && drop}
  </div>`;
}

/** @param {Side} side */
function typingForm(side) {
  const number = !state.weigh_in.next && wholeNumberField("Number", "number");
  return lineForm([gramsField("Or type grams"), number], "Add", async (typed, form) => {
    const { grams, number = "" } = typed;
    if (await order({ do: "type_weight", side, grams, number: numberIn(number) })) form.reset();
    form.grams.focus();
  });
}

/** @param {Command} command */
function order(command) {
  return action.run(async () => {
    version = (await send(command, { version })).version;
  });
}
