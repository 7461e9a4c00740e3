// The referee's way to the film, at half-time and at the final of a game that has clips.

import { get, linkTo } from "../../common/api.js";
import { followed } from "../../common/following.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { isTimeToPost } from "../../posts/post-link.js";

const filmed = followed(
  async () => {
    if (!(state.camera && isTimeToPost(state))) return null;
    return (await get("/api/games/{id}/clips", { id: state.game_id })).clips[0] ?? null;
  },
  (each) => isTimeToPost(each) && `${each.game_id} ${each.camera?.clips}`,
);

export function filmLink() {
  if (!isTimeToPost(state) || filmed.value?.game !== state.game_id) return null;
  return html`<a class="button" href="${linkTo("/games", { game: state.game_id })}#film">Film</a>`;
}
