// What can be done with one line of a team's list.

import { send } from "../common/api.js";
import { h } from "../common/dom.js";
import { focusOn } from "../common/refresh.js";
import {
  button,
  Errand,
  gramsInput,
  labeled,
  lineForm,
  openDialog,
  wholeNumberIn,
  wholeNumberInput,
} from "./forms.js";
import { readingWords, verdictTag } from "./words.js";

const CONTENT = { weighed, removed, waiting: unweighed, skipped: unweighed };
const CALLS = ["reweigh", "call_figure"];

/** `onCall()` is told if the figure is called to the scale. */
export function editLine(line, side, onCall) {
  const errand = new Errand();
  const order = async (command) => {
    if (await errand.run(() => send(command))) dialog.close(command.do);
  };
  const dialog = openDialog(
    line.label,
    CONTENT[line.kind](line.figure, side, order),
    errand.element,
  );
  dialog.addEventListener("close", () => {
    if (CALLS.includes(dialog.returnValue)) onCall();
    else focusOn(line.key);
  });
}

function weighed(figure, side, order) {
  const entry = figure.id;
  const [grams, number] = [gramsInput(), wholeNumberInput(figure.number)];
  const exempt = figure.verdict !== "exempt";
  return [
    h("p", { class: "turn-name" }, `${readingWords(figure)} `, verdictTag(figure)),
    button("Reweigh", () => order({ do: "reweigh", entry }), "primary"),
    lineForm(labeled("Or type a new weight", grams), "Set weight", () =>
      order({ do: "type_weight", side, entry, grams: grams.value }),
    ),
    lineForm(labeled("Number", number), "Set number", () =>
      order({ do: "number_entry", entry, number: wholeNumberIn(number) }),
    ),
    button(exempt ? "Exempt as a stand-still quarterback" : "Take back the exemption", () =>
      order({ do: "exempt_entry", entry, exempt }),
    ),
    button("Remove", () => order({ do: "remove_entry", entry }), "quiet danger"),
  ];
}

function removed(figure, _, order) {
  if (figure.withdrawn) {
    const words = `${readingWords(figure)}. It is on record, but the figure must be weighed anew.`;
    return h("p", { class: "muted" }, words);
  }
  return [
    h("p", { class: "muted" }, `${readingWords(figure)}. It is on record, but does not count.`),
    button("Restore", () => order({ do: "restore_entry", entry: figure.id }), "primary"),
  ];
}

function unweighed({ figure, skipped }, side, order) {
  return [
    button("Weigh now", () => order({ do: "call_figure", side, figure }), "primary"),
    !skipped && button("Skip: not playing", () => order({ do: "skip_figure", side, figure })),
  ];
}
