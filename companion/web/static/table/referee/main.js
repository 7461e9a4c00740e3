// The referee's console. What is legal, and what it is called, all comes from the box.

import { stayAwake } from "../../common/awake.js";
import { header } from "../../common/header.js";
import { connect, state } from "../../common/live.js";
import { html, onRedraw, render } from "../../common/page.js";
import { scoreBar } from "../../common/score-bar.js";
import { standInForBuzzer } from "../../common/sound.js";
import { passingOnFocus } from "./buttons.js";
import { namingRow } from "./naming.js";
import { openNewGameIfAsked } from "./new-game.js";
import { pad } from "./pad.js";
import { notes, stateLine } from "./status.js";
import { tools, undoAndRedo } from "./tools.js";
import { typedLine } from "./typed-line.js";

function page() {
  return html`${header()}
    <main class="console ${state?.phase === "final" && "is-over"}">
      <h1 class="visually-hidden">Referee</h1>
      ${state && parts()}
    </main>`;
}

function parts() {
  const standing = html`<div class="standing">${scoreBar()}${stateLine()}</div>`;
  const aside = html`<div class="aside">${typedLine()}${undoAndRedo()}${notes()}${namingRow()}</div>`;
  return [standing, aside, pad(), tools()];
}

standInForBuzzer((state) => !state.has_box);
onRedraw(() => passingOnFocus(() => render(page(), document.body)));
onRedraw(openNewGameIfAsked);
stayAwake();
connect(() => ({ offers: "yes" }));
