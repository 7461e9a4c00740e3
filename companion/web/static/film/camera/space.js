// What clips take of the disk, and removing a game's.

import { get, linkTo, post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button } from "../../common/forms.js";
import { onState, state } from "../../common/live.js";
import { sizeWords } from "../../common/numerals.js";
import { html } from "../../common/page.js";
import { Loaded } from "../../common/requests.js";

const AFTER_THE_REPLAY_MS = 2000; // the referee's page should get the box's attention first
const REMOVING_MS = 60_000;

const loaded = new Loaded(async () => (state.camera ? get("/api/clips") : null));

onState(({ camera }, previous) => {
  if (previous && camera?.clips !== previous.camera?.clips) {
    setTimeout(() => loaded.refresh(), AFTER_THE_REPLAY_MS);
  }
});

export function space() {
  if (!loaded.value) return loaded.errorLine();
  const { size_bytes: taken, share_bytes: share, games } = loaded.value;
  if (!games.length) return null;
  return html`<section class="card stack">
    <h2>Clips on the disk</h2>
    <p>They take <b>${sizeWords(taken)}</b> of their share, which is ${sizeWords(share)}.
      <span class="muted">They are in no backup, and none is removed unless you ask.</span></p>
    <table class="space"><tbody>${games.map(row)}</tbody></table>
  </section>`;
}

/** @param {Api.GameSpace} game */
function row(game) {
  const name = game.game
    ? html`<a href=${linkTo("/games", { game: game.game })}>${game.title}</a>`
    : "A game that is no longer on record";
  return html`<tr>
    <th scope="row">${name} <span class="muted">${game.played_on?.slice(0, 10)}</span></th>
    <td class="number">${sizeWords(game.size_bytes)}</td>
    <td class="number">${button("Remove…", () => askToRemove(game), "quiet")}</td>
  </tr>`;
}

/** @param {Api.GameSpace} game */
function askToRemove({ uid, title, size_bytes: size }) {
  const body = () => html`<p>Every clip of <b>${title || "that game"}</b> goes for good, with its
    film. That frees ${sizeWords(size)}. The game, its post and its photos stay.</p>`;
  openForm("Remove these clips?", body, "Remove the clips", async () => {
    await post("/api/clips/remove", { uid }, {}, REMOVING_MS);
    await loaded.refresh();
  });
}
