// What can be done with a play for others to see: the scoreboard, the post and a file.

import { BoxError, linkTo, post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { UPLOAD_MS } from "../../posts/pictures.js";
import { addressOf, isSame } from "./player.js";

const PHOTO_QUALITY = 0.92;

export class Sharing {
  #player;
  #action = new Action();
  /** @type {View} */
  #done = "";

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {View} hint shown until there is news */
  view(hint) {
    const { clip } = this.#player;
    if (!clip) return null;
    /** @param {(clip: Api.Clip) => Promise<View>} task */
    const doing = (task) => () =>
      this.#action.run(async () => {
        this.#done = "";
        this.#done = await task(clip);
      });
    const place = this.#player.clips.findIndex((each) => isSame(each, clip)) + 1;
    const name = `Game ${clip.game} play ${clip.play} run ${place}.${clip.file.split(".")[1]}`;
    return html`<div class="viewer-sharing">
        ${state.game_id === clip.game && button("On the scoreboard", doing(askForReplay), "quiet")}
        ${button("Frame to the post", doing(this.#addPhoto), "quiet")}
        <a class="button quiet" href=${addressOf(clip)} download=${name}>Save the clip</a>
        ${button("Remove…", () => askToRemove(clip), "quiet")}
      </div>
      <div class="viewer-news"><p role="status">${this.#done}</p>${this.#action.errorLine()}${hint}</div>`;
  }

  #addPhoto = async (/** @type {Api.Clip} */ { game, play }) => {
    const still = await this.#player.still();
    /** @type {Blob | null} */
    const photo =
      still && (await new Promise((made) => still.toBlob(made, "image/jpeg", PHOTO_QUALITY)));
    if (!photo) throw new BoxError("There is no frame to copy.", "no_frame");
    await post("/api/games/{id}/photos", photo, { id: game, play }, UPLOAD_MS);
    return html`This frame is now a photo in <a href=${linkTo("/post", { game })}>the post</a>.`;
  };
}

/** @param {Api.Clip} clip */
function askToRemove({ game, file }) {
  const body = () => html`<p>It goes for good. If the game's film shows it, that goes too, and you
    can make it again.</p>`;
  openForm("Remove this clip?", body, "Remove the clip", () =>
    post("/api/games/{id}/clips/{file}/remove", undefined, { id: game, file }),
  );
}

/** @param {Api.Clip} clip */
async function askForReplay({ game, play }) {
  await post("/api/games/{id}/replay", { play }, { id: game });
  return "Sent to the scoreboard and the overlay.";
}
