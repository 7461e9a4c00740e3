// Undo and redo, the bar at the foot of the console, and the sheets that it opens.

import { linkTo, TABLE_PATH } from "../../common/api.js";
import { onState, state } from "../../common/live.js";
import { lastPlay } from "../../common/live-statistics.js";
import { html, styles } from "../../common/page.js";
import { soundControls } from "../../common/sound.js";
import { SIDES } from "../../common/teams.js";
import { hasLastPlay, openLastPlay } from "../../film/replay/last-play.js";
import { openBottomSheet } from "./bottom-sheet.js";
import { buttonRow } from "./button-rows.js";
import { button } from "./buttons.js";
import { playKey, sendOnce, tap } from "./commands.js";
import { openCorrections } from "./corrections.js";
import { flagOffers, openOwnYards, withoutTeam } from "./flags.js";
import { openHubSheet } from "./hub-sheet.js";
import { openNamingSheet } from "./naming-sheet.js";
import { openNewGame } from "./new-game.js";
import { takeKeys } from "./typed-line.js";

/** @type {{ close: () => void } | undefined} */
let sheet;

// A flag that was meant for one play must not land on the next.
onState((_, previous) => {
  const key = (of = state) => JSON.stringify([playKey(of), of.timeouts]);
  if (previous && key(state) !== key(previous)) sheet?.close();
});

export function undoAndRedo() {
  const { undo, redo } = state;
  /** @param {string} label @param {"undo" | "redo"} name @param {string | null} detail */
  const step = (label, name, detail) => {
    const options = { look: "quiet", icon: name, detail, title: detail, disabled: detail === null };
    return button(label, () => tap({ do: name }), options);
  };
  const buttons = [step("Undo", "undo", undo), redo !== null && step("Redo", "redo", redo)];
  return buttonRow("history", [undo, redo], buttons);
}

export function tools() {
  const { offers, paused } = state;
  const flags = flagOffers();
  const timeouts = offers.filter((offer) => offer.command.do === "timeout");
  const flag = button("Flag", () => openByTeam("Flag on…", flags), {
    icon: "flag",
    disabled: !flags.length,
  });
  const timeout = button("Time-out", () => openByTeam("Time-out for…", timeouts), {
    icon: "timeout",
    disabled: !timeouts.length,
  });
  const verb = paused ? "resume" : "pause";
  const pause = button(paused ? "Resume" : "Pause", () => tap({ do: verb }), {
    key: "pause",
    icon: verb,
    look: paused && "primary",
  });
  return buttonRow("tools", null, [
    flag,
    (timeouts.length > 0 || state.timeouts_per_half > 0) && timeout,
    buttonRow("pause", paused, pause),
    button("More", openMore, { icon: "more" }),
  ]);
}

/** A column for each team, home on the left as on the field. @param {string} title @param {Offer[]} offers */
function openByTeam(title, offers) {
  const { teams } = state;
  const labels = [...new Set(offers.map(withoutTeam))];
  sheet = openBottomSheet(title, ({ finish, close }) => {
    const columns = SIDES.map((side) => {
      const cells = labels.map((label) => {
        const offer = offers.find(
          (each) => each.command.side === side && withoutTeam(each) === label,
        );
        if (!offer) return html`<span></span>`;
        if (offer.asks) {
          const askYards = () => {
            close();
            sheet = openOwnYards(offer, offers);
          };
          return button("Spot foul or other…", askYards, {
            spoken: `Spot foul or other, ${teams[side].name}`,
          });
        }
        return button(label, () => finish(() => sendOnce(offer.command)), { spoken: offer.label });
      });
      return html`<div data-side=${side}><h3 class="team-fill">${teams[side].name}</h3>${cells}</div>`;
    });
    return html`<div class="by-team" ${styles({ "--rows": labels.length })}>${columns}</div>`;
  });
}

function openMore() {
  // Its buttons are fixed as it opens, so that none moves under the thumb.
  const { offers, can_warm_up: canWarmUp } = state;
  const endPeriod = offers.find((offer) => offer.command.do === "end_period");
  const [play, hasClip] = [lastPlay(), hasLastPlay()];
  const challenge =
    state.game === "electric" &&
    !state.solitaire &&
    html`<a class="button" href=${linkTo("/weigh-in")}>Challenge a weight</a>`;
  sheet = openBottomSheet("More", ({ finish, close }) => {
    /** @param {string} label @param {Command} command */
    const sending = (label, command) => button(label, () => finish(() => sendOnce(command)));
    /** @param {string} label @param {() => void} open */
    const opening = (label, open) =>
      button(label, () => {
        close();
        open();
      });
    return html`${soundControls()}
      <div class="choices">
        ${play?.roles[0] && opening("Name the players", () => openNamingSheet(lastPlay() ?? play))}
        ${hasClip && opening("Replay the last play", openLastPlay)}
        ${opening("Type a play", takeKeys)}
        ${opening("Correct the game", openCorrections)}
        ${challenge}
        ${!state.solitaire && html`<a class="button" href=${linkTo("/coach")}>Coaches' phones</a>`}
        ${(state.camera || isSecureContext) && html`<a class="button" href=${linkTo("/camera")}>Camera</a>`}
        ${endPeriod && sending(endPeriod.label, endPeriod.command)}
        ${canWarmUp && sending("Warm up the board", { do: "warm_up" })}
        ${!TABLE_PATH && (state.hub || !state.solitaire) && opening("Tournament hub", openHubSheet)}
        ${opening("New game", openNewGame)}
      </div>`;
  });
}
