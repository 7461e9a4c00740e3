// For a coach's phone at a hub: where his team plays next.

import { get } from "../../common/api.js";
import { labeled } from "../../common/forms.js";
import { header } from "../../common/header.js";
import { connect, connected } from "../../common/live.js";
import { html, mount, redraw, repeat } from "../../common/page.js";
import { Loaded } from "../../common/requests.js";
import { versus } from "../hall/tiles.js";

const READ_MS = 4000; // a hall has many phones, so they ask now and then

let chosen = new URLSearchParams(location.search).get("team") ?? localStorage.getItem("team");
const listed = new Loaded(() => get("/api/hall/teams"));
const loaded = new Loaded(async () => (chosen ? get("/api/hall/teams", { team: chosen }) : null));

/** @param {On<HTMLSelectElement>} event */
function choose(event) {
  chosen = event.currentTarget.value;
  localStorage.setItem("team", chosen);
  history.replaceState(null, "", `?team=${encodeURIComponent(chosen)}`);
  loaded.refresh();
  redraw();
}

/** Once his team is found, a phone asks for that alone. */
function refresh() {
  if (!loaded.value?.teams.length) listed.refresh();
  loaded.refresh();
}

/** A headline and a sentence. @param {Api.HallTeam} team */
function place({ status, table, ahead }) {
  const before = ahead === 1 ? "One game is" : `${ahead} games are`;
  return {
    playing: [table, "Your game has begun."],
    called: [table, "Go there now."],
    table_offline: [table, "That table is offline. Ask the organizer before you go."],
    called_off: [table, "Your game there has been called off. End it, to free the table."],
    stranded: ["See the organizer", "Your game has begun, and has no table now."],
    on_deck: ["On deck", ahead ? `${before} ahead of yours.` : "Yours is the next to get a table."],
    waiting: ["No game yet", "Your next opponent is not known."],
    out: ["No more games", "Your team has played its last game here."],
    champion: ["Champion", "Your team has won it all."],
    not_entered: ["Not entered", "Your team is in no competition."],
  }[status];
}

/** @param {Api.HallTeam} team */
function card(team) {
  const { next, status, cleared, weighed } = team;
  const [headline, words] = place(team);
  const weighIn = cleared ? "Cleared" : weighed ? "Not cleared" : "Not weighed";
  return html`<section class="card stack place" role="status" ?data-called=${status === "called"}>
    <h2>${headline}</h2>
    <p>${words}</p>
    ${next && html`<p><b>${versus(next)}</b><br><span class="muted">${next.round_name}</span></p>`}
    <p><span class="tag ${cleared ? "good" : weighed ? "bad" : ""}">${weighIn}</span></p>
  </section>`;
}

function page() {
  const teams = listed.value?.teams ?? [];
  const team = loaded.value?.teams[0];
  const options = repeat(
    teams,
    ({ id }) => id,
    ({ id, name }) => html`<option value=${id} ?selected=${id === chosen}>${name}</option>`,
  );
  return html`${header()}<main class="page stack where">
    <h1>Where next</h1>
    ${labeled("Your team", html`<select @focus=${() => listed.refresh()} @change=${choose}><option value=""></option>${options}</select>`)}
    ${team && card(team)}
    ${loaded.errorLine()}
  </main>`;
}

setInterval(() => connected && !document.hidden && refresh(), READ_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
mount(document.body, page);
connect();
