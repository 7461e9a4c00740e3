// A game's film, on the game's page: asking for it, its progress, and watching it.

import { linkTo, post } from "../../common/api.js";
import { labeled, submitButton, submitTo } from "../../common/forms.js";
import { counted, sizeWords } from "../../common/numerals.js";
import { html, keyed, withElement } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { followedFilm } from "./following.js";

/** @typedef {Api.MadeFilm["plays"]} Plays */

/** @type {Record<Plays, string>} */
const KINDS = { all: "Every play", highlights: "Highlights", touchdowns: "Touchdowns" };

/** It shows nothing for a game that has no clips. @param {string} id */
export function filmSection(id) {
  const film = followedFilm(id);
  const action = new Action();
  let isWanted = location.hash === "#film"; // it is drawn too late for the browser to find it
  let wasBeingMade = false;
  /** @type {string | undefined} */
  let versionBefore;

  /** @param {() => Promise<Api.FilmState>} request */
  const ask = (request) =>
    action.run(async () => {
      try {
        film.value = await request();
      } finally {
        film.refresh();
      }
    });
  /** @param {Record<string, string>} fields */
  const make = ({ plays }) =>
    ask(() => post("/api/games/{id}/film", { plays: /** @type {Plays} */ (plays) }, { id }));
  /** The second tap of a double one on "Make" may land here. @param {MouseEvent} event */
  const cancel = (event) =>
    event.detail < 2 && ask(() => post("/api/games/{id}/film/cancel", undefined, { id }));
  const bringIntoView = withElement((element) => {
    if (isWanted) requestAnimationFrame(() => element.scrollIntoView());
    isWanted = false;
  });

  /** @param {string} title */
  return (title) => {
    if (!film.value) return null;
    const { filmed, making, made, failure, how_to_get: howToGet } = film.value;
    if (making) [wasBeingMade, versionBefore] = [true, made?.version];
    if (!(filmed.all || made || making)) return null;
    const wasStopped = wasBeingMade && !making && made?.version === versionBefore;
    const controls = making ? progress(making, cancel) : choices(filmed, made, make);
    return html`<section class="card part stack film no-print" id="film" aria-label="Film"
      ${bringIntoView}>
      <div class="part-head"><h2>Film</h2>${made && download(id, made, title)}</div>
      ${made && player(id, made)}
      ${howToGet ? html`<p>${howToGet}</p>` : controls}
      <p role="status">${failure ?? (wasStopped && "The film was stopped before it was finished.")}</p>
      ${action.errorLine()}
    </section>`;
  };
}

/** @param {string} id @param {Api.MadeFilm} made */
function addressOf(id, { version }) {
  return linkTo("/api/games/{id}/film.mp4", { id, version });
}

/** @param {string} id @param {Api.MadeFilm} made @param {string} title */
function download(id, made, title) {
  return html`<a class="button" href=${addressOf(id, made)} download="${title}.mp4">Download</a>`;
}

/** @param {string} id @param {Api.MadeFilm} made */
function player(id, made) {
  const seconds = Math.round(made.seconds);
  const length = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  // With a time in its address, an iPhone shows the title before it is played.
  const video = html`<video controls playsinline preload="metadata" aria-label="The game's film"
    src="${addressOf(id, made)}#t=0.1"></video>`;
  const leftOut = made.left_out.map(
    ({ play, file, reason }) =>
      html`<li>A clip of play ${play} (${file}) is left out. ${reason}</li>`,
  );
  return html`${keyed(made.version, video)}
    <p class="muted">${KINDS[made.plays]} · ${length} · ${sizeWords(made.size_bytes)}</p>
    ${made.outdated && html`<p><span class="tag accent">Out of date</span> ${made.outdated}</p>`}
    ${leftOut.length > 0 && html`<ul>${leftOut}</ul>`}`;
}

/**
 * @param {Api.FilmState["filmed"]} filmed @param {Api.MadeFilm | null} made
 * @param {(fields: Record<string, string>) => unknown} make
 */
function choices(filmed, made, make) {
  const options = Object.entries(KINDS).map(([plays, words]) => {
    const count = filmed[/** @type {Plays} */ (plays)];
    return html`<option value=${plays} ?disabled=${!count} ?selected=${plays === made?.plays}
      >${words} (${counted(count, "play")})</option>`;
  });
  return html`<form class="row" @submit=${submitTo(make)}>
    ${labeled("What to show", html`<select name="plays">${options}</select>`)}
    ${submitButton(made ? "Make it again" : "Make the film")}
  </form>`;
}

/** @param {Api.FilmProgress} making @param {(event: MouseEvent) => unknown} cancel */
function progress({ plays, progress: share = 0, is_paused: isPaused }, cancel) {
  const words = isPaused ? "paused while the board runs" : `${Math.floor(share * 100)}%`;
  return html`<div class="row">
      ${labeled(`${KINDS[plays]}: ${words}`, html`<progress value=${share}></progress>`)}
      <button class="button" @click=${cancel}>Cancel</button>
    </div>
    <p class="muted">You can leave this page, and play on.</p>`;
}
