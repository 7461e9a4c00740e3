// What photos and logos have in common.

import { BoxError, linkTo } from "../common/api.js";

/** Named one by one, so that an iPhone sends a JPEG in place of its own kind of picture. */
export const KINDS = "image/jpeg,image/png,image/webp,image/gif,image/bmp";
export const UPLOAD_MS = 180_000;
const LARGEST_MIB = 25;

/** @param {string} file */
export function addressOf(file) {
  return linkTo("/api/pictures/{file}", { file });
}

/** A browser sends a file to its end before it reads the box's refusal. @param {File} file */
export function checkSize({ name, size }) {
  const words = `${name}: is larger than ${LARGEST_MIB} MiB; send a smaller copy`;
  if (size > LARGEST_MIB * 2 ** 20) throw new BoxError(words, "too_large", 413);
}
