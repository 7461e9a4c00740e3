// The referee's way to the post, at half-time and at the final.

import { linkTo } from "../common/api.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";

export function postLink() {
  if (state.phase !== "final" && state.words.period !== "Half-time") return null;
  return html`<a class="button primary" href=${linkTo("/post", { game: state.game_id })}>Post</a>`;
}
