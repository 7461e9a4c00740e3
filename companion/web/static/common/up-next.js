// The matchup that a hub has given to this table.

import { state } from "./live.js";
import { isUnderWay } from "./situation.js";

/** Null while a game is under way. */
export function upNext() {
  if (!state.hub?.next || isUnderWay()) return null;
  const { matchup, home, away } = state.hub.next;
  /** @type {Command} */
  const command = { do: "new_game", matchup };
  return {
    words: `${state.hub.name}. Up next: ${home} v ${away}`,
    command,
    reminder: notClearedWords(state.hub.next),
  };
}

/** Nothing, if both are cleared. @param {Record<Side, string> & { not_cleared: Side[] }} matchup */
export function notClearedWords(matchup) {
  const names = matchup.not_cleared.map((side) => matchup[side]).join(" and ");
  return names && `Not yet cleared by the weigh-in: ${names}.`;
}
