// A post's photos: adding them from a phone, and giving each a caption or a play.

import { BoxError, post } from "../common/api.js";
import { openForm } from "../common/form-dialog.js";
import { filesPicker, labeled, numberIn } from "../common/forms.js";
import { find, html, redraw } from "../common/page.js";
import { Action } from "../common/requests.js";
import { addressOf, checkSize, KINDS, UPLOAD_MS } from "./pictures.js";
import { PATH, VALUES } from "./subject.js";

/** @typedef {() => Promise<void>} Refresh */

const adding = new Action();
let progress = "";

/** @param {Api.Photo[]} photos @param {Api.GameDetail | null} game @param {Refresh} refresh */
export function photoSection(photos, game, refresh) {
  const items = photos.map((photo, place) => {
    const [name, address] = [`Photo ${place + 1}`, addressOf(photo.file)];
    return html`<li>
      <img src=${address} alt=${name}>
      <div>
        <p><b>${name}</b> ${photo.caption}</p>
        <div class="row">
          <button class="button quiet" aria-label="Edit ${name}"
            @click=${() => openPhoto(photo, name, game, refresh)}>Edit</button>
          <a class="button quiet" aria-label="Save ${name}" href=${address} download="${name}.jpg"
            >Save</a>
          <button class="button quiet" aria-label="Remove ${name}"
            @click=${() => openRemoving(photo, name, refresh)}>Remove</button>
        </div>
      </div>
    </li>`;
  });
  return html`<section class="card stack photos" aria-label="Photos">
    ${items.length > 0 && html`<ol class="stack">${items}</ol>`}
    <div>
      <button class="button" ?disabled=${Boolean(progress)}
        @click=${() => find(".photos [type=file]")?.click()}>${progress || "Add photos"}</button>
      ${filesPicker((files) => adding.run(() => add(files, refresh)), KINDS)}
      ${adding.errorLine()}
    </div>
  </section>`;
}

/** One that is refused does not hold up the rest. @param {File[]} files @param {Refresh} refresh */
async function add(files, refresh) {
  const refusals = new Set();
  for (const [place, file] of files.entries()) {
    progress = `Adding ${place + 1} of ${files.length}…`;
    redraw();
    try {
      checkSize(file);
      await post(`${PATH}/photos`, file, { ...VALUES, name: file.name }, UPLOAD_MS);
      refresh();
    } catch (error) {
      if (!(error instanceof BoxError)) throw error;
      refusals.add(error.message.replace(/\.?$/, "."));
      if (![400, 413].includes(error.status)) break;
    }
  }
  progress = "";
  if (refusals.size) throw new BoxError([...refusals].join(" "), "refused");
}

/** @param {Api.Photo} photo @param {string} name @param {Api.GameDetail | null} game @param {Refresh} refresh */
function openPhoto(photo, name, game, refresh) {
  const plays = game?.plays.filter(({ number }) => number !== undefined) ?? [];
  const options = (/** @type {Api.PlayLine[]} */ some) =>
    some.map(
      ({ number, period_name: period, words }) =>
        html`<option value=${number} ?selected=${number === photo.play}>${period}: ${words}</option>`,
    );
  const select = html`<select name="play">
    <option value="">The game as a whole</option>
    <optgroup label="Scores">${options(plays.filter(({ points }) => points))}</optgroup>
    <optgroup label="Other plays">${options(plays.filter(({ points }) => !points))}</optgroup>
  </select>`;
  const body = () => [
    labeled("Caption", html`<input name="caption" maxlength="200" value=${photo.caption}>`),
    plays.length > 0 && labeled("It shows", select),
  ];
  openForm(name, body, "Save", (_, { caption, play }) =>
    change(photo, { caption, play: play === undefined ? undefined : numberIn(play) }, refresh),
  );
}

/** @param {Api.Photo} photo @param {string} name @param {Refresh} refresh */
function openRemoving(photo, name, refresh) {
  const words = () => html`<p>It goes for good, from the post and the league's site.</p>`;
  openForm(`Remove ${name}`, words, "Remove it", () => change(photo, { remove: true }, refresh));
}

/** @param {Api.Photo} photo @param {Api.PhotoChanges} changes @param {Refresh} refresh */
async function change({ file }, changes, refresh) {
  await post(`${PATH}/photos/{photo}`, changes, { ...VALUES, photo: file });
  await refresh();
}
