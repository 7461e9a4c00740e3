// A phone's key, which is in its address. The laptop's own page has the cookie instead.

import { BoxError, get, postWithKey, signIn, TABLE_PATH } from "../../common/api.js";

export const key = /^#[0-9a-f]+$/.test(location.hash) ? location.hash.slice(1) : "";

/** For the routes under /api/camera/. @type {import("../../common/api.js").Post} */
export const postAsCamera = postWithKey(key && `Camera ${key}`);

export async function signInUnlessKeyed() {
  if (key || (await get("/api/session")).signed_in) return;
  if (TABLE_PATH) throw new BoxError("Scan this table's card first.", "not_signed_in");
  if (!(await signIn())) throw new BoxError("That needs the box's passcode.", "not_signed_in");
}

// Scanning a new code may change only the end of the address, which would load nothing.
addEventListener("hashchange", () => location.reload());
