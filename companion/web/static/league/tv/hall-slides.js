// At a hub, the TV's screens of the tables and of who is on deck.

import { state } from "../../common/live.js";
import { html, styles } from "../../common/page.js";
import { isPlaying, matchupList, tableTile } from "../../hub/hall/tiles.js";
import { section } from "../games/parts.js";
import { chunks } from "./slides.js";

/** @import { Slide } from "./slides.js" */

const TABLES_A_SLIDE = 20;
const MOST_ON_DECK = 4; // with more, the whole screen would shrink to fit them

/** The tables come round again after each other screen. @param {Api.Hall} hall @param {Slide[]} others */
export function withHall(hall, others) {
  const tables = hall.tables.filter((table) => table.placed || (isPlaying(table) && table.online));
  const slides = () =>
    chunks(tables, TABLES_A_SLIDE).map((some) => ({
      name: "Tables",
      view: () => hallView(some, hall),
    }));
  return others.length ? others.flatMap((other) => [...slides(), other]) : slides();
}

/** @param {Api.HallTable[]} tables @param {Api.Hall} hall */
function hallView(tables, { on_deck: onDeck }) {
  const columns = Math.min(4, Math.ceil(Math.sqrt(tables.length)));
  return html`<div class="hall">
    <div class="tiles" ${styles({ "--columns": columns })}>${tables.map((each) => tableTile(each))}</div>
    <div class="stack">
      ${onDeck.length > 0 && section("On deck", "", matchupList(onDeck.slice(0, MOST_ON_DECK)))}
      <p class="card scan">
        <img src="/api/hall/where.svg?of=${encodeURIComponent(state.address)}" alt="">
        Scan to see where you play next
      </p>
    </div>
  </div>`;
}
