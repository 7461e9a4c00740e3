// The buttons under the thumb. Each kind of offer has its own row, so that nothing moves about:
// calls and events at the top, then the next step or one button a team, then the play's answer.

import { fieldPicker } from "../../common/field.js";
import { state } from "../../common/live.js";
import { html, repeat, styles } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { postLink } from "../../posts/post-link.js";
import { buttonRow, pageIsLocked } from "./button-rows.js";
import { button } from "./buttons.js";
import { playKey, tap } from "./commands.js";
import { coverageTimer } from "./coverage-timer.js";
import { changeDraft, clearDraft, draft } from "./draft.js";
import { openNewGame } from "./new-game.js";
import { playTimer } from "./play-timer.js";
import { spotPad } from "./spot-pad.js";
import { spotName } from "./spots.js";
import { matchupToStart, postIsNext } from "./status.js";
import { chartPad, formulaPad } from "./tabletop-pads.js";

/**
 * `endings` are the results, such as a blocked kick, that take over the spot pad when chosen.
 * @typedef {{ extras: Offer[], endings: Offer[], answers: Offer[], step?: Offer, home?: Offer,
 *   away?: Offer }} Rows
 */

const ROWS = 4;
const RESUME = /** @type {Offer} */ ({
  group: "step",
  label: "Resume the game",
  command: { do: "resume" },
});
const FIELD_DEPTHS = { narrow: 29, wide: 22 };

export function pad() {
  const rows = offersByRow();
  const { answers, endings, step } = rows;
  const likeliest = answers[0]?.spot == null ? undefined : answers[0];
  const chosen = [...answers, ...endings].find((offer) => offer.label === draft.label) ?? likeliest;
  const acceptIsNext =
    draft.spot !== undefined ||
    endings.some((offer) => offer === chosen) ||
    !(step || state.offers.some(({ group }) => group === "step"));
  const stepButton =
    step && button(step.label, () => tap(step.command), { look: !acceptIsNext && "primary" });
  // The version counts while a flip is awaited, since two flips in a row can look the same.
  const meaning = [
    playKey(state),
    answers,
    chosen?.command.do,
    chosen?.command.outcome ?? chosen?.command.out_of_bounds,
    state.awaiting && state.version,
    matchupToStart()?.words,
  ];
  return html`<div class="fields">${fields(answers, chosen)}</div>
    <section class="pad" aria-label="This play"
      ${styles({ "--answer-rows": answerRows(rows, chosen) })}>
      ${extrasRow(chosen?.asks ? [] : rows.extras, endings)}
      ${buttonRow("step", step, stepButton)}
      ${SIDES.map((side) => teamRow(side, rows[side]))}
      ${buttonRow("answers", meaning, answerButtons(answers, chosen, acceptIsNext))}
    </section>`;
}

/** The offers that belong on the pad. Other flags and the time-outs have their sheets. */
function offersByRow() {
  /** @type {Rows} */
  const rows = { extras: [], endings: [], answers: [] };
  for (const offer of /** @type {Offer[]} */ (state.offers)) {
    const { group, command } = offer;
    if (state.phase === "toss" || group === "result" || group === "play") rows.answers.push(offer);
    else if (command.outcome === "blocked" && offer.spot == null) rows.answers.push(offer);
    else if ((command.outcome || command.out_of_bounds) && offer.spot != null)
      addEnding(rows.endings, offer);
    else if (command.do === "penalty") {
      const isDue = command.foul === "delay_of_game" && state.late.includes(command.side);
      if (isDue) rows[command.side] = offer;
    } else if (group === "clock") {
      if (command.do === "start_clocks") rows.extras.unshift(offer);
    } else if (command.side) rows[command.side] = offer;
    else if (group === "step") rows.step = offer;
    else if (offer.spot == null) rows.extras.push(offer); // the spot pad has its own turnover button
  }
  // With no box there is no Back to tap, and a game comes back paused from every restart.
  const isHeld = state.paused && state.phase === "between" && state.weigh_in.team === null;
  if (isHeld && !state.has_box) rows.step = RESUME;
  // The two goals share the last line, as left and right.
  rows.answers.sort((a, b) => Number(!!a.command.goal) - Number(!!b.command.goal));
  return rows;
}

/** A block is offered for each side, but the spot pad has a button for that. @param {Offer[]} endings @param {Offer} offer */
function addEnding(endings, offer) {
  const { outcome, possession } = offer.command;
  if (endings.some(({ command }) => command.outcome === outcome)) return;
  const [label] = offer.label.split(",");
  endings.push({
    ...offer,
    label,
    holder: possession ?? offer.holder,
    gains_for: outcome ? state.possession : offer.gains_for,
  });
}

/** A touch chooses an offer that takes a spot. @param {Offer[]} answers @param {Offer} [chosen] */
function fields(answers, chosen) {
  const offer = [chosen, ...answers].find((each) => each?.spot != null);
  const picked = chosen?.spot == null ? null : (draft.spot ?? chosen.spot);
  const words = picked === null ? null : spotName(picked);
  const onPick = (spot = 0) => offer && changeDraft({ label: offer.label, spot, middle: spot });
  return Object.entries(FIELD_DEPTHS).map(([look, depth]) =>
    fieldPicker({ depth, look, picked, words, disabled: !offer || pageIsLocked(), onPick }),
  );
}

/** @param {Offer[]} extras @param {Offer[]} endings */
function extrasRow(extras, endings) {
  const atTheToss = state.phase === "toss" && !state.choosing && !state.latest;
  const buttons = repeat(
    extras,
    (offer) => offer.label,
    ({ label, command }) => {
      const startsClock = command.do === "snap" && state.clock_stopped_by !== null;
      return button(label, () => tap(command), { look: startsClock && "primary" });
    },
  );
  const toggles = endings.map(({ label }) => {
    const pressed = draft.label === label;
    const choose = () => changeDraft({ label, holder: undefined });
    return button(label, pressed ? clearDraft : choose, { pressed });
  });
  const isTheHubs = state.hub && (state.matchup || state.hub.next);
  const newGame = atTheToss && !isTheHubs && button("Change teams or rules", openNewGame);
  const isEnding = endings.some(({ label }) => label === draft.label);
  const meaning = [extras, endings, isEnding, atTheToss, playKey(state)];
  return buttonRow("extras", meaning, [toggles, buttons, newGame, coverageTimer(), playTimer()]);
}

/** Once a team's button has been used, a disabled one keeps its place. @param {Side} side @param {Offer} [offer] */
function teamRow(side, offer) {
  const { name } = state.teams[side];
  const hasBall = state.carrier === side && !state.awaiting;
  const done = state.phase === "setup" ? `${name} are set` : hasBall && `${name} have the ball`;
  const label = offer?.label ?? done;
  const look = offer?.group === "flag" ? "flag" : "sided";
  const options = { look, side, shrinks: true, disabled: !offer };
  const onClick = () => offer && tap(offer.command);
  return buttonRow(side, offer ?? done, label && button(label, onClick, options));
}

/** @param {Offer[]} answers @param {Offer | undefined} chosen @param {boolean} acceptIsNext */
function answerButtons(answers, chosen, acceptIsNext) {
  if (postIsNext()) {
    return html`${postLink()}<div class="line after-post">${button("New game", openNewGame)}</div>`;
  }
  if (state.phase === "final") return button("New game", openNewGame, { look: "primary tile" });
  const given = matchupToStart();
  if (given) return button("Start", () => tap(given.command), { look: "primary tile" });
  if (!chosen) return tiles(answers);
  if (chosen.asks) return chosen.asks.includes("formula") ? formulaPad(chosen) : chartPad(chosen);
  return spotPad(chosen, answers, acceptIsNext);
}

/** One tap each: the toss, a kick at goal, a flip, or which play was called. @param {Offer[]} answers */
function tiles(answers) {
  const flips = answers.some((offer) => offer.command.do === "flip");
  // The usual choice after the toss, or end of a play that has no spot, gets a line to itself.
  const [first] = answers;
  const usual = (state.choosing || (first?.command.possession && !first.command.outcome)) && first;
  const square = Math.max(2, Math.ceil(Math.sqrt(answers.length)));
  const columns = flips ? 3 : usual ? (answers.length > 4 ? 2 : 3) : square;
  const buttons = answers.map((offer) => {
    const { command } = offer;
    const asksMore = offer.asks || offer.spot != null;
    // A flip's label is its arithmetic: "TT against HT: 6 yards".
    const [label, worth] = flips ? offer.label.split(": ") : [offer.label];
    const side = command.winner ?? command.possession;
    return button(label, () => (asksMore ? changeDraft({ label: offer.label }) : tap(command)), {
      look: ["tile", worth && "flip", side && "sided", offer === usual && "usual primary"]
        .filter(Boolean)
        .join(" "),
      detail: worth ?? (command.possession && !command.outcome && "play over"),
      shrinks: Boolean(side),
      side,
    });
  });
  return html`<div class="tiles" ${styles({ "--columns": columns })}>${buttons}</div>`;
}

/** How many of the pad's rows the answers take. @param {Rows} rows @param {Offer} [chosen] */
function answerRows(rows, chosen) {
  if (chosen?.asks || state.awaiting) return ROWS;
  const hasSteps = rows.step || rows.home || rows.away;
  const isSlide = chosen?.command.do === "slide";
  // A row stays empty where a step may come, so that no button moves under the thumb.
  const hasNoSetUp = state.solitaire && !state.has_box && state.phase === "between";
  const wantsRoom = isSlide || hasNoSetUp || state.choosing || (!chosen && rows.answers.length > 4);
  return wantsRoom && !hasSteps ? ROWS - 1 : ROWS - 2;
}
