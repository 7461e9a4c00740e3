// A phone's key, which is in its address. The laptop's own page has the cookie instead.

import { postWithKey } from "../../common/api.js";

export const key = /^#[0-9a-f]+$/.test(location.hash) ? location.hash.slice(1) : "";

/** For the routes under /api/camera/. @type {import("../../common/api.js").Post} */
export const postAsCamera = postWithKey(key && `Camera ${key}`);

// Scanning a new code may change only the end of the address, which would load nothing.
addEventListener("hashchange", () => location.reload());
