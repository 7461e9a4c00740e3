// The referee's way to the post, at half-time and at the final.

import { linkTo } from "../common/api.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";

/** @param {State} game */
export function isTimeToPost({ phase, words }) {
  return phase === "final" || words.period === "Half-time";
}

export function postLink() {
  if (!isTimeToPost(state)) return null;
  return html`<a class="button primary" href=${linkTo("/post", { game: state.game_id })}>Post</a>`;
}
