// `/competitions` lists them, `?new` sets one up, `?new=ID` its next season, and `?id=` is one competition.

import { withBackups } from "../../common/backups.js";
import { header } from "../../common/header.js";
import { connect } from "../../common/live.js";
import { html, mount } from "../../common/page.js";
import { competitionView } from "./competition.js";
import { listView } from "./list.js";
import { setupView } from "./setup.js";

const query = new URLSearchParams(location.search);
const id = query.get("id");
const view =
  id === null
    ? query.has("new")
      ? setupView(query.get("new") || null)
      : listView()
    : competitionView(id);

mount(document.body, () => html`${header()}<main class="page">${withBackups(view())}</main>`);
connect();
