// What the views all need to work out from the state.

import { written } from "../amounts.js";
import { gameOf } from "../store.js";
import { capital } from "../words.js";

const MOST_SEATS = 10;

export const seatOf = ({ seats }, name) => seats.find((seat) => seat.name === name);

/** Clockwise from the button's left. The state lists shown hands first, which would reorder them at each card. */
export function inDealOrder({ seats, button, on_night: onNight }) {
  const place = ({ number }) => (number === null ? 2 * MOST_SEATS : number + (number > button ? 0 : MOST_SEATS));
  return onNight ? [...seats].sort((a, b) => place(a) - place(b)) : seats;
}

export const openNight = ({ night }) => (night && !night.closed ? night : null);

export const chipSign = ({ night }) => (night?.kind === "cash" ? night.currency : "");

/** An amount on the table. It is money only in a cash game. */
export const chips = (state, text) => written(text, state.on_night ? chipSign(state) : "");

/** Why nobody can be dealt in, while there is nothing else on the table. */
export const stalled = (state) => (!state.on_night && !state.begun ? state.waiting : "");

/** The pot while it is being played for, as "about" when it is not sure. */
export const potInWords = (state) => !state.over && (state.pot ? chips(state, state.pot) : state.pot_about && `about ${chips(state, state.pot_about)}`);

export const isShowdown = (state) => state.street === "showdown" || state.all_in;

export const cameraFollows = ({ camera, recording_ended: ended }) => camera.kind !== "none" && !camera.problem && !ended;

/** Of every board, each card once. */
export const boardSlots = (state) => [state.board_slots, ...state.other_boards.map(({ slots }) => slots)];

export const boardName = (state, board) => (state.other_boards.length ? `${["First", "Second", "Third"][board]} board` : "Board");

export const isBlank = (slot) => !slot.card && !slot.doubtful;

/** How many cards each player holds, and how many the board has, once that street is dealt. */
export function dealtBy(state, street = state.street_index) {
  const streets = gameOf(state).streets.slice(0, street + 1);
  const total = (part) => streets.reduce((sum, each) => sum + each[part], 0);
  return { hand: total(1), board: total(2) };
}

export const ROWS = { front: [0, 3], middle: [3, 8], back: [8, 13] };

/** The alerts that have not been obeyed or left to stand. The referee repeats its question, or its reason for no winner, as one. */
export const standingAlerts = ({ alerts, note }) => alerts.filter(({ done, message }) => !done && message !== note);

export const alertTitle = (kind) => (kind === "pot-misawarded" ? "The pot went to the wrong player" : capital(kind.replaceAll("-", " ")));

/** The next hand's deal, once the last hand's cards are off the table. */
export const afterClearing = (state) => (state.ended && !state.recording_ended && state.status !== "asking" ? state.next_deal : null);

/** The deal that the room is about to make. */
export const toDeal = (state) => (stalled(state) ? null : state.begun ? afterClearing(state) : state.deal);

/** Hands are counted within the night, so one that is none of the night's has no number while the night is in view. */
export function handTitle({ nth, night, on_night: onNight, begun }) {
  if (onNight || !night || (night.closed && begun)) return `Hand ${nth}`;
  return night.closed || night.tournament?.over || begun ? "" : `Hand ${night.hands + 1}`;
}
