// The night's amounts and terms, written out. Amounts come as decimal strings.

import { rounded, signed as withSign, written } from "../amounts.js";
import { el } from "../dom.js";
import { state } from "../store.js";

export const KINDS = { friendly: "Friendly", cash: "Cash game", tournament: "Tournament" };
export const MODES = { cards: "Cards only", turns: "Turns", full: "Full tracking" };
export const LIMITS = { "no-limit": "No-limit", "pot-limit": "Pot-limit", "fixed-limit": "Fixed-limit", "spread-limit": "Spread-limit" };
export const MODE_HINTS = {
  cards: "Names the winner, with no taps. Chips are counted at the end.",
  turns: "Also shows whose turn it is. Chips are counted at the end.",
  full: "Every bet is entered, so stacks and side pots are known.",
};

export const grouped = (text) => written(text);
export const money = (text) => written(text, state.night.currency);
export const prizeMoney = (text) => rounded(text, state.night.currency);

/** What to tell the room, if a colour of chip is no longer needed now or soon. */
export function colourUp({ colour_up: now, colour_up_next: next, level }) {
  const which = (colours) => `the ${colours.join(", ").replace(/, ([^,]*)$/, " and $1")} chips`;
  return now.length ? `Colour up ${which(now)}.` : next.length ? `After this ${level.number ? "level" : "break"}, colour up ${which(next)}.` : null;
}

/** Chips on the table, which are money except in a tournament. */
export const chips = (text) => (state.night.tournament ? grouped(text) : money(text));

export const cents = (text) => Number(text.replace(".", ""));
export const fromCents = (count) => (count / 100).toFixed(2);

export function signed(text) {
  const [up, down] = [cents(text) > 0, cents(text) < 0];
  return el("span", { classes: { up, down } }, withSign(text, state.night.currency));
}

export function ordinal(place) {
  const suffix = { one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
  return `${place}${suffix ?? "th"}`;
}

export function blinds({ number, small_blind: small, big_blind: big, ante }) {
  return number ? `${grouped(small)} / ${grouped(big)}${ante === "0" ? "" : `, ante ${grouped(ante)}`}` : "Break";
}

/** The phone's clock is used, since a Pi with no internet may not know the time. */
export function minutesLate({ date, time }, now = new Date()) {
  return Math.max(-1e6, Math.min(1e6, Math.round((now - new Date(`${date}T${time}`)) / 60000)));
}

/** A moment as the values of a date input and a time input. */
export function localParts(moment = new Date()) {
  const local = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString();
  return { date: local.slice(0, 10), time: local.slice(11, 16) };
}
