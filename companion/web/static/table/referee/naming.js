// One row that asks who made the last play. Nothing waits for it, and it may be left alone.

import { state } from "../../common/live.js";
import { lastPlay } from "../../common/live-statistics.js";
import { redraw } from "../../common/page.js";
import { buttonRow } from "./button-rows.js";
import { button } from "./buttons.js";
import { say, sendCredit } from "./commands.js";
import { kindButtons, openNamingSheet, playerButton, roleWords } from "./naming-sheet.js";

const MOST_PLAYERS = 4;

/** Kept for one play: the role that was turned to, and each role's numbers as first shown. */
let kept = { play: "", role: "", numbers: /** @type {Map<string, string[]>} */ (new Map()) };
/** The last tap, until the play has been read again. @type {{ key: string, about?: Api.PlayCredit }} */
let sent = { key: "" };

export function namingRow() {
  // While a play is on or a team is weighed, the notes need the room.
  const isHidden = state.phase === "live" || state.awaiting || state.weigh_in.team !== null;
  const play = isHidden ? null : lastPlay();
  if (!play?.roles.some((choice) => choice.counts) && !play?.kinds.length) {
    return buttonRow("naming", null, null);
  }
  const key = JSON.stringify([state.game_id, play.number, play.kind, play.roles.map(whose)]);
  if (key !== kept.play) kept = { play: key, role: "", numbers: new Map() };
  const roles = play.roles.filter((choice) => choice.counts);
  const asksKind = play.kinds.length > 0 && !play.kind && roles[0]?.role !== "passer";
  const choice =
    roles.find(({ role }) => role === kept.role) ??
    roles.find(({ named }) => named === null) ??
    roles[roles.length - 1];
  const more = button("", () => openNamingSheet(play, choice?.role), {
    key: "more",
    look: "quiet all-players",
    icon: "players",
    spoken: "All players",
  });
  const buttons = asksKind
    ? kindButtons(play, (kind) => credit(play, { kind }))
    : [roleButton(roles, choice), players(play, choice)];
  return buttonRow("naming", [key, roles.map(({ named }) => named)], [buttons, more]);
}

/** @param {Api.RoleChoice} choice */
function whose({ role, side }) {
  return [role, side];
}

/** @param {Api.RoleChoice[]} roles @param {Api.RoleChoice} choice */
function roleButton(roles, choice) {
  const next = roles[(roles.indexOf(choice) + 1) % roles.length];
  const turn = () => {
    kept.role = next.role;
    redraw();
  };
  const hasNext = next !== choice;
  return button(roleWords(choice), turn, {
    key: "role",
    look: "role team-fill",
    side: choice.side,
    detail: hasNext && `${next.role} ›`,
    spoken: hasNext ? `${roleWords(choice)}: go to the ${next.role}` : undefined,
  });
}

/** @param {Api.PlayCredit} play @param {Api.RoleChoice} choice */
function players(play, choice) {
  const { role, named, candidates } = choice;
  // Naming a player makes him likelier, which must not move his button.
  const inOrder = new Set([...(kept.numbers.get(role) ?? []), ...candidates.map((c) => c.number)]);
  const numbers = [...inOrder].slice(0, MOST_PLAYERS);
  if (named !== null && !numbers.includes(named)) numbers[MOST_PLAYERS - 1] = named;
  kept.numbers.set(role, numbers);
  const buttons = numbers.map((number) => {
    const player = candidates.find((each) => each.number === number) ?? { number, name: "" };
    return playerButton(choice, player, (chosen) => {
      kept.role = chosen === null || named !== null ? role : "";
      credit(play, { [role]: chosen });
    });
  });
  const type = button(
    numbers.length ? "Other" : "Type his number",
    () => openNamingSheet(play, role, { typing: true }),
    { look: "quiet" },
  );
  return [buttons, numbers.length < MOST_PLAYERS && type];
}

/** @param {Api.PlayCredit} play @param {Api.PlayChanges} changes */
function credit(play, changes) {
  const key = JSON.stringify(changes);
  if (sent.about === play && sent.key === key) return;
  sent = { key, about: play };
  sendCredit({ do: "credit", play: play.number, ...changes }).catch((error) => {
    sent.key = "";
    say(error.message);
  });
}
