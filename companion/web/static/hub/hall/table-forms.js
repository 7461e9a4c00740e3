// What the organizer can do to a table.

import { getSignedIn, post } from "../../common/api.js";
import { openForm } from "../../common/form-dialog.js";
import { button, labeled } from "../../common/forms.js";
import { state } from "../../common/live.js";
import { html, repeat } from "../../common/page.js";
import { Action } from "../../common/requests.js";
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

export async function openAddTables() {
  const added = { phone: 0, paper: 0 }; // so that a second try, after a failure, adds only the rest
  const count = (/** @type {string} */ kind) =>
    html`<input name=${kind} type="number" min="0" max="64" placeholder="0">`;
  const forABox = joinCode(await getSignedIn("/api/hall/code"));
  const body = () => [
    labeled("Phone tables", count("phone")),
    html`<p class="muted">The coaches scan its card, and run the game on a phone.</p>`,
    labeled("Paper tables", count("paper")),
    html`<p class="muted">They fill in a score sheet, and you type the result.</p>`,
    forABox(),
  ];
  openForm("Add tables", body, "Add", async (wanted) => {
    for (const kind of /** @type {const} */ (["phone", "paper"])) {
      for (; added[kind] < Number(wanted[kind]); added[kind]++) {
        await post("/api/hall/tables", { kind });
      }
    }
  });
}

/** @param {Api.JoinCode} shown */
function joinCode(shown) {
  const action = new Action();
  const replace = () => action.run(async () => Object.assign(shown, await post("/api/hall/code")));
  return () => html`<details class="join-box">
    <summary>A box, or another laptop</summary>
    ${shown.problem && html`<p class="card notice">${shown.problem}</p>`}
    <p>On its Referee page, choose More and then Tournament hub. Give it these:</p>
    <dl>
      <dt class="eyebrow">The hub's address</dt><dd>${new URL(state.address).host}</dd>
      <dt class="eyebrow">The hall's code</dt><dd>${shown.code}</dd>
    </dl>
    ${action.errorLine()}${button("New code", replace, "quiet")}
  </details>`;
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
      choice("key", "Replace its card", "The old one stops working. The game goes on."),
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
