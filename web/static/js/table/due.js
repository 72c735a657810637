// Which cards the table is waiting for, in the order that they are quickest to tap in.

import { gameOf } from "../store.js";
import { dealtBy, inDealOrder, isBlank, isShowdown, seatOf } from "./facts.js";

const blankIds = (slots) => slots.filter(isBlank).map(({ id }) => id);

/** With nothing to count the streets, any card may be due. */
const isCounted = (state) => state.mode !== "cards" && !isShowdown(state);

/** Stud has a board only once its community card is due. */
export function boardDue(state) {
  const byStreets = isCounted(state) && gameOf(state).family !== "stud";
  return blankIds(state.board_slots.slice(0, byStreets ? dealtBy(state).board : undefined));
}

/** Stud's up cards, a street at a time round the table, as they are dealt. */
export function upCardsDue(state, seats = inDealOrder(state)) {
  const { family, face_down: down, streets } = gameOf(state);
  if (family !== "stud" || state.over) return [];
  const inStreet = (n) => {
    const [first, end] = [dealtBy(state, n - 1).hand, dealtBy(state, n).hand];
    return seats.flatMap(({ slots }) => blankIds(slots.filter((_, k) => k >= first && k < end && !down[k])));
  };
  const due = streets.map((_, n) => inStreet(n));
  if (state.mode !== "cards") return due.slice(0, isCounted(state) ? state.street_index + 1 : undefined).flat();
  // A gap in a street that others have had is most likely a player who folded.
  const reached = Math.max(0, ...seats.map(({ slots }) => slots.findLastIndex((slot) => !isBlank(slot)) + 1));
  return due.find((ids, n) => ids.length && dealtBy(state, n).hand > reached) ?? [];
}

export const handDue = (state, name) => blankIds(seatOf(state, name)?.slots ?? []);

/** Open-Face starts with five cards, and goes on one at a time. */
export function toPlace(state, name) {
  const seat = seatOf(state, name);
  const placed = seat.slots.length - handDue(state, name).length;
  return seat.in_fantasyland ? seat.slots.length - placed : Math.max(1, dealtBy(state, 0).hand - placed);
}
