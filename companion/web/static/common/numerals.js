// Numbers as a record prints them.

/** With a true minus sign. @param {number | string} count */
export function numeral(count) {
  return String(count).replace("-", "−");
}

/** @param {number} count */
export function signed(count) {
  return count > 0 ? `+${count}` : numeral(count);
}

/** Such as "3 yards". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${numeral(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function sizeWords(bytes) {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}
