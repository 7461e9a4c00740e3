// The line that says what to do next, and a ring on each control that it names.

import { SIDES } from "../common/colors.js";
import { h, setText, whenChanged } from "../common/dom.js";
import { Fitted } from "../common/fitted.js";

const CONTROL_WORDS = /\b(knob|Call|Back|switch)\b/;
const PROBLEM_MS = 4000;

export function hintLine(live, hand, units) {
  const hint = new Fitted("hint-words", { smallestUnbroken: 0.8 });
  hint.element.setAttribute("role", "status");
  const notice = h("p", { class: "hint-notice", role: "alert" });
  const show = whenChanged((words, controls) => {
    const parts = words.split(CONTROL_WORDS);
    hint.fill(parts.map((part, at) => (at % 2 ? h("mark", {}, part) : part)));
    for (const button of units.querySelectorAll("[data-control]")) {
      button.classList.toggle("cued", controls.includes(button.dataset.control));
    }
  });
  let problem = { words: "", until: 0 };
  hand.addEventListener("problem", ({ detail }) => {
    problem = { words: detail, until: performance.now() + PROBLEM_MS };
    setText(notice, detail);
  });
  live.onState((state) => {
    show(state.panel.hint, controlsNamed(state));
    setText(notice, performance.now() < problem.until ? problem.words : state.panel.notice);
  });
  return h("div", { class: "hint" }, hint.element, notice);
}

function controlsNamed({ panel, teams }) {
  const addressed = SIDES.filter((side) => panel.hint.includes(`${teams[side].name}:`));
  const controls = {
    knob: ["next"],
    Back: ["back"],
    Call: (addressed.length ? addressed : SIDES).map((side) => `${side}_call`),
    switch: Object.keys(panel.lamps)
      .filter((holder) => panel.lamps[holder])
      .map((holder) => `${holder}_switch`),
  };
  const withoutAsides = panel.hint.replace(/\(.*?\)/g, "");
  return withoutAsides.split(CONTROL_WORDS).flatMap((part, at) => (at % 2 ? controls[part] : []));
}
