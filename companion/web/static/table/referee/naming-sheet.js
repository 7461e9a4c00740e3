// All that can be said of one play: what it was, any player in any role, and its spots.

import { get } from "../../common/api.js";
import { submitTo } from "../../common/forms.js";
import { onState, state } from "../../common/live.js";
import { playerLabel } from "../../common/live-statistics.js";
import { find, html, keyed, redraw } from "../../common/page.js";
import { SPOT_TITLES, spotIn, spotInputs, spotWords, yardLine } from "../../common/spot-entry.js";
import { openBottomSheet } from "./bottom-sheet.js";
import { button } from "./buttons.js";
import { sendCredit } from "./commands.js";

/** These have a line of their own, with the spots. @type {Api.Role[]} */
const RARER_ROLES = ["fumbler", "recoverer", "blocker"];

/** @type {{ game: number, play: number, close: () => void } | undefined} */
let open;

// It stays with its play while the game goes on, but another play may take an undone one's number.
onState(({ game_id: game, latest }) => {
  if (open && (open.game !== game || open.play > (latest?.number ?? 0))) open.close();
});

/** @param {Api.PlayCredit} play @param {Api.Role | Api.SpotName} [role] the tab to begin with */
export function openNamingSheet(play, role, { typing = false } = {}) {
  const game = state.game_id;
  /** @param {Api.PlayChanges} changes */
  const credit = (changes) => sendCredit({ do: "credit", play: play.number, ...changes });

  /** @param {Api.PlayKind} kind */
  const changeKind = async (kind) => {
    await credit({ kind });
    play = await get("/api/games/{id}/plays/{play}", { id: game, play: play.number });
    role = undefined;
  };

  /** @param {Api.Role | Api.SpotName} name @param {string} title @param {string} detail */
  const tab = (name, title, detail) => {
    const turn = () => {
      role = name;
      redraw();
    };
    return button(title, turn, { pressed: name === role, detail, spoken: title });
  };
  /** @param {boolean} rarer */
  const roleTabs = (rarer) =>
    play.roles
      .filter((each) => RARER_ROLES.includes(each.role) === rarer)
      .map((each) => tab(each.role, roleWords(each), each.named === null ? "–" : `#${each.named}`));
  /** @param {Api.SpotChoice} spot */
  const spotTab = ({ name, given, assumed }) => {
    const guess = assumed === null ? "–" : `${yardLine(assumed)}?`;
    return tab(name, SPOT_TITLES[name], given === null ? guess : String(yardLine(given)));
  };

  const { close } = openBottomSheet("Name the players", ({ action, finish }) => {
    role ??= play.roles[0]?.role;
    const choice = play.roles.find((each) => each.role === role);
    const spot = play.spots.find((each) => each.name === role);
    /** @param {string | number | null} value */
    const set = (value) =>
      finish(() => value === (spot ? spot.given : choice?.named) || credit({ [`${role}`]: value }));
    return html`<div class="naming-sheet">
      <p class="muted" tabindex="0">${play.words}</p>
      <div class="line" role="group" aria-label="What the play was">
        ${kindButtons(play, (kind) => action.run(() => changeKind(kind)))}
      </div>
      <div class="line" role="group" aria-label="Role">${roleTabs(false)}</div>
      <div class="line" role="group" aria-label="Spots and fumbles">
        ${play.spots.map(spotTab)}${roleTabs(true)}
      </div>
      ${choice && players(choice, set)}
      ${spot && keyed(spot.name, spotForm(spot, set))}
    </div>`;
  });
  open = { game, play: play.number, close };
  if (typing) find(".naming-sheet input")?.focus();
}

/** @param {Api.RoleChoice} choice @param {(number: string | null) => void} name */
function players(choice, name) {
  return html`<form class="line" @submit=${submitTo(({ number }) => name(number))}>
      <input name="number" inputmode="numeric" pattern="[0-9]{1,3}" title="Up to three digits"
        placeholder="Number" aria-label="Number" autocomplete="off" required>
      ${button("Name him", "submit", { look: "primary" })}
      ${button("Nobody", () => name(null), { disabled: choice.named === null })}
    </form>
    <h3 data-side=${choice.side}><i class="swatch"></i> ${state.teams[choice.side].name}</h3>
    <div class="players">${choice.candidates.map((each) => playerButton(choice, each, name))}</div>`;
}

/** @param {Api.SpotChoice} spot @param {(spot: number | null) => void} set */
function spotForm(spot, set) {
  const save = submitTo((_, form) => set(spotIn(form) ?? null));
  const { assumed } = spot;
  return html`<form class="line spot-entry" @submit=${save}>
      ${spotInputs(spot, state.teams)}${button("Save", "submit", { look: "primary" })}
    </form>
    <p class="muted">${assumed !== null && `Assumed to be ${spotWords(assumed, state.teams)}.`}
      The end zone is 0. Saving it empty clears it.</p>`;
}

/** @param {Api.PlayCredit} play @param {(kind: Api.PlayKind) => unknown} choose */
export function kindButtons(play, choose) {
  return play.kinds.map((kind) =>
    button(capitalized(kind), () => kind === play.kind || choose(kind), {
      look: "kind",
      pressed: kind === play.kind,
    }),
  );
}

/**
 * A tap on the player who is named takes that back.
 * @param {Api.RoleChoice} choice @param {Api.Candidate} player
 * @param {(number: string | null) => unknown} name
 */
export function playerButton(choice, player, name) {
  const pressed = player.number === choice.named;
  return button(player.number, () => name(pressed ? null : player.number), {
    look: "player",
    detail: player.name.split(" ").pop(),
    spoken: `${roleWords(choice)} ${playerLabel(player)}`,
    title: player.name || null,
    pressed,
  });
}

/** @param {Api.RoleChoice} choice */
export function roleWords({ role }) {
  return capitalized(role);
}

/** @param {string} word */
function capitalized(word) {
  return word[0].toUpperCase() + word.slice(1);
}
