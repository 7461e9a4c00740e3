// With no box, the front page asks who is playing, and leads to the toss or to the hall.

import { linkTo, post } from "../common/api.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { Action } from "../common/requests.js";
import { isUnderWay, scoreWords } from "../common/situation.js";

const openingHall = new Action();

export function firstQuestion() {
  const goOn = html`<a class="card go-on" href="/referee">
    ${words("Go on with the game", scoreWords(state))}
  </a>`;
  const writeUp = html`<a class="card go-on" href=${linkTo("/post", { game: state.game_id })}>
    ${words("Post the game", "It is written up for your forum. Add your words and photos.")}
  </a>`;
  return html`<section class="first-question">
    ${isUnderWay() ? goOn : state.phase === "final" && writeUp}
    <h2 id="first-question">Who is playing?</h2>
    <nav class="screens" aria-labelledby="first-question">
      <a class="card" href="/referee#alone">
        ${words("Playing alone", "You coach both teams, at your own pace.")}
      </a>
      <a class="card" href="/referee#two-coaches">
        ${words("Two coaches", "With set-up clocks, and a phone for each if you like.")}
      </a>
      <button class="card" @click=${() => openingHall.run(openHall)}>
        ${words("Running a tournament", "Many tables, with their brackets and a weigh-in.")}
      </button>
    </nav>
    ${openingHall.errorLine()}
  </section>`;
}

/** @param {string} answer @param {string} meaning */
function words(answer, meaning) {
  return html`<b>${answer}</b><span class="muted">${meaning}</span>`;
}

async function openHall() {
  const { port, key } = await post("/api/hub/start");
  const hall = new URL(`/?key=${key}`, location.href);
  hall.port = `${port}`;
  location.assign(hall);
}
