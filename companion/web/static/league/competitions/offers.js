// Games that were begun for no matchup, each with the one that it could count for.

import { linkTo, post } from "../../common/api.js";
import { button } from "../../common/forms.js";
import { html } from "../../common/page.js";
import { Action } from "../../common/requests.js";
import { dayInWords } from "../games/days.js";

const answering = new Action();

/**
 * On a competition's page it leads to the game, and on a game's page it names the competition.
 * @param {Api.GameOffer[]} offers @param {"competition" | "game"} page @param {() => unknown} refresh
 */
export function offerCards(offers, page, refresh) {
  const cards = offers.map((offer) => {
    const { game_id, matchup, competition_id: id, played_on: day } = offer;
    const answer = (/** @type {boolean} */ counts) => (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && // the next offer moves up under a double tap
      answering
        .run(() => post("/api/competitions/{id}/offers", { game_id, matchup, counts }, { id }))
        .then(refresh);
    const words =
      page === "game"
        ? html`This game fits <b>${offer.competition}</b>, ${offer.fits}.`
        : html`<a href=${linkTo("/games", { game: game_id })}>${offer.result}</a> was played
          ${day && `on ${dayInWords(day, "long")}`} under the ${offer.rules} rules.
          It fits ${offer.fits}.`;
    return html`<div class="card notice no-print">
      <p>${words}</p>
      <div class="row">
        ${button("Count it", answer(true), offer.is_new ? "primary" : "")}
        ${offer.is_new && button("It was a friendly", answer(false))}
      </div>
    </div>`;
  });
  return [cards, answering.errorLine()];
}
