// A game's clips, kept up with the camera and with undos.

import { get } from "../../common/api.js";
import { onState, state } from "../../common/live.js";
import { Loaded } from "../../common/requests.js";

/**
 * It reads those of the game that `wanted` gives, and nothing while that gives none.
 * @param {() => number | undefined} wanted
 */
export function followClips(wanted) {
  const loaded = new Loaded(async () => {
    const id = wanted();
    return id && state?.camera ? (await get("/api/games/{id}/clips", { id })).clips : [];
  });
  const versionOf = (/** @type {State} */ { camera, game_id: game, latest, redo }) =>
    camera && `${[camera.clips, game, latest?.number, redo]}`;
  onState((_, previous) => {
    if (versionOf(state) !== (previous && versionOf(previous))) loaded.refresh();
  });
  return {
    /** For when `wanted` has changed. What was read before may be of runs since undone. */
    readAfresh() {
      loaded.value = null;
      loaded.refresh();
    },
    /** @param {number | undefined} play */
    of: (play) =>
      (loaded.value ?? []).filter((clip) => clip.game === wanted() && clip.play === play),
  };
}
