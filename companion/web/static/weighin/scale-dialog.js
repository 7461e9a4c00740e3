// Choosing a scale: pick its port and make, try it, and confirm a live reading.

import { get, post, send } from "../common/api.js";
import { button, fieldsOf, numberIn, submitTo } from "../common/forms.js";
import { connected, state } from "../common/live.js";
import { find, html, keyed, redraw } from "../common/page.js";
import { Action } from "../common/requests.js";
import { openClosableDialog, wholeNumberField } from "./inputs.js";
import { scaleTrouble } from "./readout.js";
import { grams } from "./words.js";

const ANOTHER_PORT = "another";
const QUESTION = "Put something on the pan. Does the scale's own display show the same?";

/**
 * The page must be watching the scale, for as long as the dialog is open.
 * @param {Action} pageAction shows what fails while the dialog is not open
 * @param {(isOpen: boolean) => unknown} [onToggle]
 */
export function openScaleDialog(pageAction, onToggle) {
  pageAction.run(async () => {
    const dialog = open(await get("/api/scale"), pageAction);
    onToggle?.(true);
    dialog.addEventListener("close", () => onToggle?.(false));
  });
}

/** @param {Api.ScaleOptions} options @param {Action} pageAction */
function open(options, pageAction) {
  const action = new Action();
  const original = options.choice;
  let mustRestoreOriginal = false;
  let port = portAtFirst(options);
  /** The choice on trial, until the form is changed. @type {Api.ScaleSettings | null} */
  let tried = null;

  const edited = (/** @type {On<HTMLFormElement>} */ event) => {
    [port, tried] = [fieldsOf(event.currentTarget).port, null];
    redraw();
  };
  const lookAgain = async () => {
    options = await get("/api/scale");
    [port, tried] = [portAtFirst(options), null];
  };
  const tryIt = submitTo(({ path, profile, baud, framing }) =>
    action.run(async () => {
      // A scale that nobody has confirmed must give no verdicts.
      if (state.weigh_in.team) await send({ do: "end_weigh_in" });
      const reply = await post("/api/scale", {
        port: port === ANOTHER_PORT ? path.trim() : port,
        profile,
        baud: numberIn(baud),
        framing: /** @type {Api.Framing} */ (framing.trim().toUpperCase()) || null,
      });
      [mustRestoreOriginal, tried] = [true, reply.choice];
      redraw();
      find(".trial")?.scrollIntoView({ block: "nearest" });
      if (!dialog.open) restoreOriginal();
    }),
  );
  const keep = (/** @type {Api.ScaleSettings | null} */ choice) =>
    action.run(async () => {
      await post("/api/scale", { port: null, ...choice, remember: true });
      mustRestoreOriginal = false;
      dialog.close();
    });
  const restoreOriginal = () => {
    if (mustRestoreOriginal) pageAction.run(() => post("/api/scale", { port: null, ...original }));
    mustRestoreOriginal = false;
  };

  const view = () => html`
    <p class="muted">
      Plug a bought scale in, and set it to grams. The home-built one is found by itself.
    </p>
    <form class="stack" @submit=${tryIt} @input=${edited}>
      ${keyed(options, fields(options, port))}
      <div class="actions">
        ${original && button("Forget the scale", () => keep(null), "quiet")}
        ${button("Look again", () => action.run(lookAgain), "quiet")}
        <button class="button">Try it</button>
      </div>
    </form>
    ${action.errorLine()}
    ${tried && trial(tried, () => keep(tried))}`;
  const dialog = openClosableDialog("The scale", view);
  dialog.addEventListener("close", restoreOriginal);
  return dialog;
}

/** @param {Api.ScaleOptions} options */
function portAtFirst({ ports, choice }) {
  return ports.find(({ path }) => !choice || path === choice.port)?.path ?? ANOTHER_PORT;
}

/** @param {Api.ScaleOptions} options @param {string} port the one that is picked */
function fields(options, port) {
  const { ports, profiles, choice } = options;
  const asksForPath = port === ANOTHER_PORT;
  const builtIn = ports.find(({ path, built_in }) => built_in && path === port);
  const chosen = [portAtFirst(options), choice?.profile];
  const option = (value = "", words = "") =>
    html`<option value=${value} ?selected=${chosen.includes(value)}>${words}</option>`;
  return html`
    <label class="labeled">Port
      <select name="port">
        ${ports.map(({ path, description }) => option(path, `${description} (${path})`))}
        ${option(ANOTHER_PORT, ports.length ? "Another port…" : "None found: type its path")}
      </select>
    </label>
    ${builtIn && html`<p class="error" role="note">${builtIn.description}.</p>`}
    <label class="labeled" ?hidden=${!asksForPath}>Path of the port
      <input name="path" value=${choice?.port} ?required=${asksForPath} placeholder="COM3, or /dev/ttyUSB0"
        autocapitalize="off" spellcheck="false">
    </label>
    <label class="labeled">Make
      <select name="profile" required>
        ${option("", "Choose…")}${profiles.map(({ name, title }) => option(name, title))}
      </select>
    </label>
    <details>
      <summary>If its port settings have been changed</summary>
      <div class="line-form">
        ${wholeNumberField("Baud rate", "baud", choice?.baud)}
        <label class="labeled">Framing, as in 8N1
          <input name="framing" value=${choice?.framing} autocomplete="off">
        </label>
      </div>
    </details>`;
}

/** @param {Api.ScaleSettings} tried @param {() => void} confirm */
function trial(tried, confirm) {
  const { scale, weigh_in: station } = state;
  const isInUse = connected && scale.port === tried.port && scale.profile === tried.profile;
  const weight = isInUse && scale.connected ? station.grams : null;
  const trouble = isInUse ? (scaleTrouble() ?? station.words) : "Opening the port…";
  return html`<div class="stack trial">
    <p class="trial-weight">${weight === null ? "No reading" : `${grams(weight)} g`}</p>
    <p role="status">${weight === null ? trouble : QUESTION}</p>
    <button class="button primary" ?disabled=${weight === null} @click=${confirm}>
      Yes, use this scale
    </button>
  </div>`;
}
