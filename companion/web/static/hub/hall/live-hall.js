// A hub's tables as they change. It follows the page's own connection to the hub.

import { Feed, switchFeeds, usesEvents } from "../../common/feed.js";
import { onConnection, onState } from "../../common/live.js";
import { redraw } from "../../common/page.js";

const OPENING_MS = 2500;

/** Undefined before the first message, and always at a table. @type {Api.Hall | undefined} */
export let hall;

/** @type {Feed | undefined} */
let feed;
let openedAt = 0;
let isDue = false;

// The state comes every second, so a feed that has closed is soon opened again.
onState(({ is_hub: isHub }) => {
  const isOpening = feed && !feed.hasSpoken && !feed.isClosed;
  if (isOpening && !usesEvents && performance.now() > openedAt + OPENING_MS) {
    feed?.close(); // a browser may open a page's first WebSocket, and not its second
    switchFeeds();
  }
  if (!isHub || (feed && !feed.isClosed)) return;
  openedAt = performance.now();
  feed = new Feed("/api/hall/live", (latest) => {
    hall = hall && latest.is_partial ? changed(hall, latest) : latest;
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      redraw();
    });
  });
});
onConnection((connected) => connected || feed?.close());

/** @param {Api.Hall} before @param {Partial<Api.Hall>} changes */
function changed(before, changes) {
  const byId = new Map(changes.tables?.map((table) => [table.id, table]));
  return { ...before, ...changes, tables: before.tables.map((each) => byId.get(each.id) ?? each) };
}
