// Keeps up with a game's film. Only a table with a camera has any. The box must be connected.

import { get } from "../../common/api.js";
import { followed } from "../../common/following.js";
import { state } from "../../common/live.js";

const LOOK_MS = 1000; // while one is being made

/** @param {string} id */
export function followedFilm(id) {
  let timer = 0;
  /** @type {import("../../common/requests.js").Loaded<Api.FilmState | null>} */
  const film = followed(
    async () => {
      const reply = state.camera ? await get("/api/games/{id}/film", { id }) : null;
      clearTimeout(timer);
      if (reply?.making) timer = setTimeout(() => film.refresh(), LOOK_MS);
      return reply;
    },
    ({ version, saved, camera }) => `${version} ${saved} ${camera?.clips}`,
  );
  film.refresh();
  return film;
}
