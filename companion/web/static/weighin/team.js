// A team's card on the weigh-in page: its sheet, and a dialog to change each line.

import { send, TABLE_PATH } from "../common/api.js";
import { button } from "../common/forms.js";
import { state } from "../common/live.js";
import { html } from "../common/page.js";
import { oncePerTap, PageAction } from "./actions.js";
import {
  gramsField,
  lineForm,
  numberField,
  openCommandDialog,
  showStation,
  wornNumberIn,
} from "./inputs.js";
import { rosterControls } from "./roster.js";
import { sheetBody, sheetHead } from "./sheet.js";
import { isBeingWeighed } from "./weighed.js";
import { figureName, readingWords, verdictTag } from "./words.js";

/** @import { Line } from "./sheet.js" */
/** @import { Weighed } from "./weighed.js" */

const actions = { home: new PageAction(), away: new PageAction() };

/** A finished game's roster is past changing. @param {Weighed} team @param {boolean} isFinished */
export function teamCard(team, isFinished) {
  const { record, side, whose } = team;
  const [action, isGuest] = [actions[side], "team" in whose];
  const next = isBeingWeighed(team) ? state.weigh_in.next : null;
  const canChangeTeam = !(isFinished || TABLE_PATH); // a phone table leaves that to the desk
  const body = sheetBody(record, side, next, {
    more(line) {
      if (isFinished && !("id" in line.figure)) return "";
      const name = figureName(line.figure, line.nameless);
      const open = () => openCommandDialog(name, (order) => lineChoices(line, whose, order));
      return html`<button class="more" aria-label="Change ${name}" @click=${open}>•••</button>`;
    },
    besideFail(entry, name) {
      const reweigh = () => action.run(() => send({ do: "reweigh", entry }).then(showStation));
      return html`<button class="button reweigh no-print" aria-label="Reweigh ${name}"
        @click=${reweigh}>Reweigh</button>`;
    },
  });
  return html`<section class="sheet" data-side=${isGuest ? null : side}
    aria-label=${isGuest ? team.name : `The ${side} team`}>
    <div>${sheetHead(record, side, html`<h2 class="team-fill">${team.name}</h2>`)}${body}</div>
    ${canChangeTeam && byWord(team, action)}
    ${action.errorLine()}
    ${canChangeTeam && rosterControls(team)}
  </section>`;
}

/** @param {Weighed} team @param {PageAction} action */
function byWord({ record, side, whose }, action) {
  const { cleared, by_word: isByWord, limit } = record.teams[side];
  if (cleared && !isByWord) return "";
  const say = oncePerTap(() =>
    action.run(() => send({ do: "clear_by_word", ...whose, cleared: !isByWord })),
  );
  const question = `Has a scale with no port shown every figure within ${limit.grams} g?`;
  return html`<div class="by-word no-print"><div class="row">
    <p class="muted">${!isByWord && question}</p>
    ${button(isByWord ? "Take back my word" : "Clear it on my word", say, "quiet")}
  </div></div>`;
}

/** @param {Line} line @param {Weighed["whose"]} whose @param {(command: Command) => unknown} order */
function lineChoices({ kind, figure }, whose, order) {
  if (kind === "weighed") {
    const [entry, exempt] = [figure.id, figure.verdict !== "exempt"];
    return [
      html`<p class="figure-name">${readingWords(figure)} ${verdictTag(figure)}</p>`,
      button("Reweigh", () => order({ do: "reweigh", entry }), "primary"),
      lineForm(gramsField("Or type a new weight"), "Set weight", ({ grams }) =>
        order({ do: "type_weight", ...whose, entry, grams }),
      ),
      lineForm(numberField("Number", figure.number), "Set number", ({ number }) =>
        order({ do: "number_entry", entry, number: wornNumberIn(number) }),
      ),
      button(exempt ? "Exempt as a stand-still quarterback" : "Take back the exemption", () =>
        order({ do: "exempt_entry", entry, exempt }),
      ),
      button("Remove", () => order({ do: "remove_entry", entry }), "quiet danger"),
    ];
  }
  if (kind === "removed") {
    const but = figure.withdrawn ? "the figure must be weighed anew" : "does not count";
    const { id: entry, question } = figure;
    const restore = () => order({ do: "restore_entry", entry, another_figure: Boolean(question) });
    const choice = question
      ? html`<p>${question} If it is the same figure, leave it removed.</p>
          ${button("It is another figure: restore it", restore)}`
      : button("Restore", restore, "primary");
    return html`<p class="muted">${readingWords(figure)}. It is on record, but ${but}.</p>
      ${!figure.withdrawn && choice}`;
  }
  const called = { ...whose, figure: Number(figure.figure) };
  return [
    button("Weigh now", () => order({ do: "call_figure", ...called }), "primary"),
    kind === "waiting" &&
      button("Skip: not playing", () => order({ do: "skip_figure", ...called })),
  ];
}
