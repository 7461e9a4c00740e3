// The leaders and the last play's credit. Hundreds may watch, so they are read only on a change.

import { get } from "./api.js";
import { onNews, state } from "./live.js";
import { Loaded } from "./requests.js";

const loaded = new Loaded(async () => {
  const { game_id: game, latest } = state;
  return latest && { game, play: latest.number, reply: await get("/api/statistics") };
});

onNews((state, previous) => mayHaveChanged(state, previous) && loaded.refresh());

/** Whether anybody's figures may differ between two states. @param {State} state @param {State} previous */
export function mayHaveChanged(state, previous) {
  if (state.version === previous.version) return false;
  /** @param {(keyof State)[]} fields */
  const differIn = (...fields) =>
    fields.some((field) => JSON.stringify(state[field]) !== JSON.stringify(previous[field]));
  // A change that shows nowhere in the state may be a credit for an earlier play, or a roster.
  const onlyGetsAPlayOff = differIn("phase", "next", "ready", "carrier", "paused", "timeouts");
  return differIn("game_id", "latest") || !onlyGetsAPlayOff;
}

/** Null until they have been read for the game on the table. */
export function leaders() {
  return state.latest && loaded.value?.game === state.game_id ? loaded.value.reply.leaders : null;
}

/** Null from the end of a play until it has been read, so that it is never the play before. */
export function lastPlay() {
  const { game, play, reply } = loaded.value ?? {};
  return (game === state.game_id && play === state.latest?.number && reply?.last_play) || null;
}

/** Such as "#12 Reed". @param {Api.Candidate} player */
export function playerLabel({ number, name }) {
  return `#${number} ${name}`.trim();
}
