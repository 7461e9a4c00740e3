// Spots the ball: touch the field, tap the exact yard on the ruler under it, and accept.

import { rightward } from "../../common/field.js";
import { state } from "../../common/live.js";
import { html, repeat } from "../../common/page.js";
import { direction, otherSide } from "../../common/teams.js";
import { button } from "./buttons.js";
import { tap } from "./commands.js";
import { changeDraft, clearDraft, draft } from "./draft.js";
import { LENGTH, spotLabel, spotName, yardLine } from "./spots.js";

const REACH_YARDS = 3; // a thumb on a phone's field misses by no more than this
const LEAD_YARDS = 2; // the ruler opens on more gains than losses

/** @param {Offer} offer @param {Offer[]} answers @param {boolean} acceptIsNext */
export function spotPad(offer, answers, acceptIsNext) {
  const isResult = offer.command.do === "result";
  const landings = answers
    .filter(({ command }) => command.do === offer.command.do)
    .map(({ label }) =>
      button(label, () => changeDraft({ label }), { pressed: label === offer.label }),
    );
  const back = button("", clearDraft, { look: "back", icon: "back", spoken: "Back" });
  return html`${!isResult && html`<div class="line chips">${landings}</div>`}
    ${offer.spot == null ? html`<div class="line"></div>` : ruler(offer, offer.spot)}
    <div class="line">
      ${answers[0].spot == null && back}
      ${isResult && offer.holder && holderButton(offer.holder)}
      ${acceptButton(offer, acceptIsNext)}
    </div>`;
}

/** @param {Offer} offer @param {number} offered its spot */
function ruler(offer, offered) {
  const ahead = offer.command.outcome ? -REACH_YARDS : LEAD_YARDS; // a sack or a block loses yards
  const lead = isDown(offer) ? ahead * direction(offer.gains_for) : 0;
  const wanted = draft.middle ?? offered + lead;
  const middle = Math.min(Math.max(wanted, REACH_YARDS), LENGTH - REACH_YARDS);
  const spots = Array.from(
    { length: 2 * REACH_YARDS + 1 },
    (_, at) => middle + (at - REACH_YARDS) * rightward(),
  );
  const yard = (/** @type {number} */ spot) => {
    const atEdge = Math.abs(spot - middle) === REACH_YARDS;
    const gain = gainAt(spot, offer);
    const choose = () => changeDraft({ label: offer.label, spot, middle: atEdge ? spot : middle });
    return button(`${yardLine(spot).number || "End"}`, choose, {
      look: spot === state.line_to_gain && "to-gain",
      detail: isDown(offer) && `${["−", "", "+"][Math.sign(gain) + 1]}${Math.abs(gain)}`,
      spoken: spotName(spot),
      pressed: spot === (draft.spot ?? offered),
    });
  };
  return html`<div class="line ruler" role="group" aria-label="Yard line">
    ${repeat(spots, (spot) => spot, yard)}
  </div>`;
}

/** @param {Side} likely who has the ball at the end, unless the referee says otherwise */
function holderButton(likely) {
  const side = draft.holder ?? likely;
  const { name } = state.teams[side];
  return button(
    name,
    () => changeDraft({ holder: side === likely ? otherSide(side) : undefined }),
    {
      key: "holder",
      look: "holder team-fill",
      icon: "swap",
      detail: "ball",
      side,
      spoken: `${name} ball at the end of the play: change`,
    },
  );
}

/** @param {Offer} offer @param {boolean} isNext */
function acceptButton(offer, isNext) {
  const command = { ...offer.command };
  const spot = offer.spot == null ? undefined : (draft.spot ?? offer.spot);
  let what = offer.label.toLowerCase();
  if (command.do !== "result" || spot === undefined) command.spot = spot;
  else {
    // A result with no spot stays where it was offered, which on a kick means no return.
    if (command.outcome || !isAsOffered(offer, spot)) command.spot = spot;
    command.possession = draft.holder ?? command.possession;
    what = resultWords(offer, spot);
  }
  return button(`Accept: ${what}`, () => tap(command), {
    key: "accept",
    look: isNext ? "accept primary" : "accept",
    detail: spot !== undefined && spotLabel(spot),
  });
}

/** @param {Offer} offer @param {number} spot */
function resultWords(offer, spot) {
  const holder = draft.holder ?? offer.holder;
  if (yardLine(spot).number === 0) return endZoneWords(yardLine(spot).half, holder);
  if (offer.command.outcome === "blocked") return "blocked";
  if (holder !== offer.gains_for) return "turnover";
  if (offer.command.outcome === "sack") return "sack";
  if (offer.command.out_of_bounds) return "out of bounds";
  if (!isDown(offer)) return isAsOffered(offer, spot) ? "no return" : "returned";
  const gain = gainAt(spot, offer);
  return gain ? `${gain > 0 ? "gain" : "loss"} of ${Math.abs(gain)}` : "no gain";
}

/** A tap on a touchback's yard line means a return to it. @param {Offer} offer @param {number} spot */
function isAsOffered(offer, spot) {
  return offer.touchback ? draft.spot === undefined : spot === offer.spot;
}

/** @param {Side} endZone whose it is @param {Side | null} [holder] */
function endZoneWords(endZone, holder) {
  const isOffense = holder === state.possession;
  if (state.next === "two_point") return isOffense && endZone !== holder ? "two points" : "no good";
  if (endZone !== holder) return "touchdown";
  return isOffense ? "safety" : "touchback";
}

/** On a kick it is the other side that gains. @param {Offer} offer */
function isDown(offer) {
  return offer.gains_for === state.possession;
}

/** @param {number} spot @param {Offer} offer */
function gainAt(spot, offer) {
  return (spot - (offer.spot ?? spot)) * direction(offer.gains_for);
}
