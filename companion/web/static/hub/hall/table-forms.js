// What the organizer can do to a table.

import { post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { labeled } from "../../common/forms.js";
import { html, repeat } from "../../common/page.js";
import { hall } from "./live-hall.js";
import { isPlaying, versus } from "./tiles.js";

const MAY_BE_PLAYING =
  "It is offline, and may have begun that game without the hub knowing. Go and look first.";
const LOOK = "See first that they have not begun.";
const FINISHES = "It finishes a game that it has begun, and is given no more.";
const ONCE_OUT = { box: FINISHES, phone: FINISHES, paper: "Its matchup goes to another table." };
const ONCE_REMOVED = {
  box: "It can send nothing more, unless it joins again.",
  phone: "Its card stops working. Its games stay on record.",
  paper: "Its results stay on record.",
};

/** @param {Api.HallMatchup} matchup */
export function openMove(matchup) {
  const body = () => {
    const tables = hall?.tables ?? [];
    const from = tables.find((table) => table.matchup === matchup.id);
    const free = tables.filter(
      (each) => each.online && !each.out && !isPlaying(each) && each !== from,
    );
    const options = repeat(
      free,
      (table) => table.id,
      ({ id, name, placed }) =>
        html`<option value=${id}>${name}${placed && `, in place of ${versus(placed)}`}</option>`,
    );
    // It begins empty, and is empty again if the chosen table stops being free.
    const list = html`<select name="table" required><option></option>${options}</select>`;
    return [
      from && !from.online && html`<p class="error">${from.name} has it. ${MAY_BE_PLAYING}</p>`,
      from?.kind === "paper" && html`<p class="muted">${from.name} has it on paper. ${LOOK}</p>`,
      labeled("To", list),
      free.length === 0 && html`<p class="muted">No other table is free just now.</p>`,
    ];
  };
  openForm(`Move ${versus(matchup)}`, body, "Move it", ({ table }) =>
    post("/api/tables/{id}", { matchup: matchup.id }, { id: table }),
  );
}

/** @param {string} value @param {string} label @param {string} meaning */
function choice(value, label, meaning, isChecked = false) {
  return html`<label>
    <input type="radio" name="choice" value=${value} ?checked=${isChecked}>
    <b>${label}.</b> <span class="muted">${meaning}</span>
  </label>`;
}

export function openAddTables() {
  let added = 0; // so that a second try, after a failure, adds only the rest
  const body = () => [
    choice("phone", "Phone", "The coaches scan its card, and run the game on a phone.", true),
    choice("paper", "Paper", "They fill in a score sheet, and you type the result."),
    labeled(
      "How many",
      html`<input name="count" type="number" min="1" max="64" value="1" required>`,
    ),
    labeled(
      "Name",
      html`<input name="name" maxlength="36" autocomplete="off" placeholder="The next free number">`,
    ),
  ];
  openForm("Add tables", body, "Add", async ({ choice: chosen, count, name }) => {
    const kind = chosen === "paper" ? "paper" : "phone";
    for (; added < Number(count); added++) {
      const numbered = name.trim() && Number(count) > 1 ? `${name} ${added + 1}` : name;
      await post("/api/hall/tables", { kind, name: numbered });
    }
  });
}

/** @param {string} id */
export function openTable(id) {
  const table = hall?.tables.find((each) => each.id === id);
  if (!table) return;
  const { name, kind, out, online, placed } = table;
  const body = () => [
    !online && placed && html`<p class="error">It has ${versus(placed)}. ${MAY_BE_PLAYING}</p>`,
    kind === "phone" &&
      html`<p class="row">
        <a class="button quiet" href="/tables/${id}/referee">Open the table</a>
        <a class="button quiet" href="/cards?table=${id}">Its card</a>
      </p>`,
    out
      ? choice("out", "Put it back", "It is given matchups again.", true)
      : choice("out", "Take it out", ONCE_OUT[kind], true),
    kind === "phone" &&
      choice("key", "Replace its key", "Its phones must scan the new card. The game goes on."),
    choice("remove", "Remove it", ONCE_REMOVED[kind]),
  ];
  openForm(name, body, "Do it", async ({ choice: chosen }) => {
    if (chosen !== "key") {
      return post("/api/tables/{id}", chosen === "out" ? { out: !out } : { remove: true }, { id });
    }
    await post("/api/hall/tables/{id}/key", undefined, { id });
    location.assign(`/cards?table=${id}`);
  });
}
