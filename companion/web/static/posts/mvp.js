// Who the MVP is: the box's suggestion, another player, anybody by name, or nobody.

import { post } from "../common/api.js";
import { openForm } from "../common/form-dialog.js";
import { labeled } from "../common/forms.js";
import { controlled, html } from "../common/page.js";
import { Action } from "../common/requests.js";
import { PATH, VALUES } from "./subject.js";

const choosing = new Action();

/** @param {Api.MvpBallot} ballot @param {() => Promise<void>} refresh */
export function mvpChoice({ candidates, suggested, chosen }, refresh) {
  const save = async (/** @type {Api.MvpChoice | null} */ mvp) => {
    await post(`${PATH}/post`, { mvp }, VALUES);
    await refresh();
  };
  const isListed = candidates.some(({ key }) => key === chosen?.player);
  const typed = isListed ? "" : (chosen?.name ?? "");
  const now = isListed ? chosen?.player : typed ? "typed" : chosen ? "nobody" : "suggested";
  const choose = (/** @type {On<HTMLSelectElement>} */ { currentTarget: { value } }) => {
    const player = candidates.find(({ key }) => key === value);
    if (player) choosing.run(() => save({ player: player.key, name: player.name }));
    else if (value === "other") openTyping(typed, save);
    else choosing.run(() => save(value === "nobody" ? {} : null));
  };
  const options = [
    ["suggested", suggested ? `${suggested.name}, as suggested` : "None is suggested"],
    ...candidates.map(({ key, name, team }) => [key, `${name} (${team})`]),
    ...(typed ? [["typed", typed]] : []),
    ["other", "Somebody else…"],
    ["nobody", "No MVP"],
  ].map(
    ([value, words]) =>
      html`<option value=${value} .selected=${controlled(value === now)}>${words}</option>`,
  );
  const select = html`<select @change=${choose}>${options}</select>`;
  return html`<div>${labeled("MVP", select)}${choosing.errorLine()}</div>`;
}

/** @param {string} typed @param {(mvp: Api.MvpChoice) => unknown} save */
function openTyping(typed, save) {
  const input = html`<input name="mvp" maxlength="80" value=${typed} required>`;
  openForm(
    "Name the MVP",
    () => labeled("Name", input),
    "Save",
    ({ mvp }) => save({ name: mvp.trim() }),
  );
}
