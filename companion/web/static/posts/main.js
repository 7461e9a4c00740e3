// The draft of a post: what it will look like, the ways to add to it, and the ways to copy it.

import { get, linkTo } from "../common/api.js";
import { followed } from "../common/following.js";
import { header } from "../common/header.js";
import { connect } from "../common/live.js";
import { html, mount } from "../common/page.js";
import { filmSection } from "../film/making/section.js";
import { driveChart } from "../league/games/drives.js";
import { colorsOf } from "../league/games/parts.js";
import { copySection } from "./copying.js";
import { mvpChoice } from "./mvp.js";
import { photoSection } from "./photos.js";
import { isOfGame, PATH, VALUES } from "./subject.js";
import { OwnWords } from "./words.js";

/** Once the game is known to exist. @type {ReturnType<typeof filmSection> | undefined} */
let film;
const words = new OwnWords(refresh);
const loaded = followed(async () => {
  const [draft, game] = await Promise.all([
    words.following(get(`${PATH}/post`, VALUES)),
    isOfGame ? get("/api/games/{id}", VALUES) : null,
  ]);
  if (game) film ??= filmSection(`${game.id}`);
  document.title = `${draft.headline} · Electric Football Companion`;
  return { draft, game };
});

/** @returns {Promise<void>} */
function refresh() {
  return loaded.refresh();
}

function page() {
  const back = isOfGame
    ? html`<a class="button quiet" href=${linkTo("/games", { game: VALUES.id })}>The game</a>`
    : html`<a class="button quiet" href=${linkTo("/competitions", { id: VALUES.id })}
        >The competition</a>`;
  return html`${header()}<main class="page">
    ${loaded.errorLine()}
    <div class="stack">
      <div class="masthead no-print">${back}</div>
      ${loaded.value ? post(loaded.value.draft, loaded.value.game) : html`<h1>Post</h1>`}
    </div>
  </main>`;
}

/** @param {Api.PostDraft} draft @param {Api.GameDetail | null} game */
function post(draft, game) {
  const picture = linkTo(`${PATH}/report.png`, { ...VALUES, version: draft.picture_version });
  return html`<div class="post">
      <div class="stack no-print">
        ${copySection(latestDraft, draft, picture)}
        <section class="card stack" aria-label="Your part">
          ${words.view()}${mvpChoice(draft.mvp, refresh)}
        </section>
        ${photoSection(draft.photos, game, refresh)}
        ${film?.(draft.headline)}
      </div>
      <div class="stack">
        <img class="result-picture" src=${picture} alt="The result as a picture">
        <div class="paper" .innerHTML=${draft.html}></div>
      </div>
    </div>
    ${game?.drives.length ? html`<div ${colorsOf(game)}>${driveChart(game)}</div>` : null}`;
}

/** With what has just been typed. It waits only if it must, since a phone copies only in a tap. */
async function latestDraft() {
  await words.save();
  const shown = loaded.value?.draft;
  return shown?.words === words.text ? shown : get(`${PATH}/post`, VALUES);
}

mount(document.body, page);
connect();
