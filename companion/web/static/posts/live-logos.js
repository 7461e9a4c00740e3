// The logos of the teams on the table. Hundreds may watch, so they are read only on a change.

import { get } from "../common/api.js";
import { followed } from "../common/following.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { addressOf } from "./pictures.js";

const loaded = followed(
  async () => {
    const id = state.game_id;
    return { id, logos: await get("/api/games/{id}/logos", { id }) };
  },
  (state) => `${state.game_id} ${state.results_version}`,
);

/** Nothing, if the team has none. @param {Side} side */
export function logo(side) {
  const file = loaded.value?.id === state.game_id && loaded.value.logos[side];
  const hide = (/** @type {On<HTMLImageElement>} */ event) => {
    event.currentTarget.hidden = event.type === "error"; // a restore may have come without it
  };
  return (
    file && html`<img class="bar-logo" src=${addressOf(file)} alt="" @error=${hide} @load=${hide}>`
  );
}
