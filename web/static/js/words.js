// Names in a sentence.

import { el } from "./dom.js";

/** Isolated, so that a right-to-left name does not reorder the words around it. */
export const named = (name) => el("bdi", {}, name);

export function listed(names) {
  return names.map((name, n) => [n === 0 ? "" : n < names.length - 1 ? ", " : " and ", named(name)]);
}

export const share = (fraction) => (fraction === "1" ? "all" : fraction);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "Player 3", or the next such name that is free. */
export function freeName(taken) {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let number = taken.length + 1;
  while (used.has(`player ${number}`)) number += 1;
  return `Player ${number}`;
}
