// A list of games by day, the latest first: the season's, or one team's.

import { linkTo } from "../../common/api.js";
import { html, repeat } from "../../common/page.js";
import { SIDES } from "../../common/teams.js";
import { dayInDigits, dayInWords } from "./days.js";
import { colorsOf, runsOf, statusTag, teamName } from "./parts.js";

/** @param {Api.ListedGame[]} games @param {View} [foot] */
export function results(games, foot) {
  // The box sorts them by the day in UTC, and the page by the day here.
  const dated = games.map((game) => ({ game, day: dayInDigits(game.played_on) }));
  dated.sort((one, other) => other.day.localeCompare(one.day));
  const days = repeat(
    runsOf(dated, ({ day }) => day),
    ([day]) => day,
    ([day, played]) => html`<h2 class="eyebrow">${dayInWords(day, "full")}</h2>
      <ul class="results">${repeat(
        played,
        ({ game }) => game.id,
        ({ game }) => result(game),
      )}</ul>`,
  );
  return html`<section class="days" aria-label="Results">${days}${foot}</section>`;
}

/** @param {Api.ListedGame} game */
function result(game) {
  const isWon = !game.void && game.winner !== null && game.winner !== "tie";
  const lines = SIDES.map(
    (side) => html`<span class="result-line" ?data-lost=${isWon && game.winner !== side}>
      ${teamName(game, side)}<b ?data-won=${isWon && game.winner === side}>${game.score[side]}</b>
    </span>`,
  );
  return html`<li>
    <a class="card result" id="game-${game.id}" href=${linkTo("/games", { game: game.id })}
      ?data-void=${game.void} ${colorsOf(game)}>
      ${lines}
      <span class="result-foot">${statusTag(game)}${!game.forfeit && html`<span>${game.rules}</span>`}</span>
    </a>
  </li>`;
}
