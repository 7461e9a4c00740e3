// Has the box read typed plays, and enters them in turn.
//
// A play is read after the version that the referee was looking at, and is sent with that version.
// So the box takes it only if the game has not changed from then, through the reading, until now.

import { BoxError, get, linkTo, randomId } from "../../common/api.js";
import { state } from "../../common/live.js";
import { redraw } from "../../common/page.js";
import { openLastPlay } from "../../film/replay/last-play.js";
import { latestVersion, say, sendAsItIs } from "./commands.js";
import { openCorrections } from "./corrections.js";
import { openNamingSheet } from "./naming-sheet.js";
import { openNewGame } from "./new-game.js";

const RETRY_MS = 1000;
/** @type {Record<Api.Form, () => unknown>} */
const FORMS = {
  new: openNewGame,
  fix: openCorrections,
  who: async () => {
    const { last_play: play } = await get("/api/statistics");
    if (play?.roles.length) openNamingSheet(play);
    else say("The last play has nobody to name.");
  },
  replay: openLastPlay,
  post: () => location.assign(linkTo("/post", { game: state.game_id })),
};

/** Typed and not yet accepted, oldest first. @type {string[]} */
export const waiting = [];
/** @type {{ text?: string, version?: number, reading?: Api.Reading }} */
let latest = {};
let isReading = false;

/** Undefined until the box has read that text in that version of the game. @param {string} text */
export function readingOf(text, version = latestVersion()) {
  return latest.text === text && latest.version === version ? latest.reading : undefined;
}

/** One request at a time, so that none piles up on a slow link. @param {() => string | undefined} wanted */
export async function refreshReading(wanted) {
  const [text, version] = [wanted(), latestVersion()];
  if (isReading || !text || readingOf(text)) return;
  isReading = true;
  const reading = await get("/api/reading", { text }).catch(() => undefined);
  [latest, isReading] = [{ text, version, reading }, false];
  redraw();
  if (reading) refreshReading(wanted);
}

/**
 * If a play is refused, it and all that wait behind it are given back.
 * @param {string[]} plays @param {(unsent: string[], why: BoxError) => void} giveBack
 */
export async function enter(plays, giveBack) {
  const isUnderWay = waiting.length > 0;
  waiting.push(...plays);
  redraw();
  if (isUnderWay) return;
  try {
    for (let version = latestVersion(); waiting.length; waiting.shift()) {
      version = await enterOne(waiting[0], version);
    }
  } catch (error) {
    if (!(error instanceof BoxError)) throw error;
    giveBack(waiting.splice(0), error);
  }
  redraw();
}

/** Gives the version that the next play follows. @param {string} text @param {number} version */
async function enterOne(text, version) {
  const { words, command, form } =
    readingOf(text, version) ?? (await untilAnswered(() => get("/api/reading", { text })));
  if (form) {
    await FORMS[form]();
    return version;
  }
  if (!command) throw new BoxError(words, "unreadable");
  const id = randomId();
  let tries = 0;
  const reply = await untilAnswered(() => {
    tries++;
    return sendAsItIs(command, { id, version });
  });
  // The answer to a retry is the game as it is by then, which someone else may have moved on.
  return tries > 1 && reply.version > version + 1 ? version : reply.version;
}

/**
 * With no answer, nobody knows whether the box took it. Asking again under the same id finds out.
 * @template Reply @param {() => Promise<Reply>} ask @returns {Promise<Reply>}
 */
function untilAnswered(ask) {
  return ask().catch(async (error) => {
    if (error.code !== "no_answer") throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return untilAnswered(ask);
  });
}
