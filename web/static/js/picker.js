// Picks a card for a place on the table. Opened on an empty place, it goes on to the next, hand after hand.

import { act } from "./api.js";
import { card, gap } from "./cards.js";
import { drawDeck, listenForKeys } from "./deck.js";
import { byId, draw, el } from "./dom.js";
import { sheet } from "./sheet.js";
import { gameOf, shownSeats, state, watch } from "./store.js";
import { freeName, named } from "./words.js";

const { dialog, open, refuse, say } = sheet("picker");
const grid = byId("picker-deck");

let seen = null; // The latest state of the hand that the picker was opened on.
let target = null; // The place that the next tap fills. Its owner is a player's name, or null for the board.
let filling = false;
let newcomers = []; // Hands on offer, which are added to the table when the first card is tapped into one.
let asked = new Set(); // The newcomers that the server has been asked to add.
let sent = []; // Taps that the server has not answered yet. Nobody should have to wait for Wi-Fi between cards.

/** With no slot, it starts on a new hand. */
export function openPicker(slotId) {
  [seen, newcomers, asked, sent] = [state, [], new Set(), []];
  target = places().find(({ id }) => id && id === slotId) ?? offerHand();
  if (!target) return;
  filling = isEmpty(target);
  render();
  open();
  grid.querySelector("[tabindex='0']").focus();
}

const same = (a, b) => (a.id && b.id ? a.id === b.id : a.owner === b.owner && a.index === b.index);

const isEmpty = (place) => !place.card && !place.doubtful;

/** Every place for a card, in the order they are filled, as they will be when the server has caught up. */
function places() {
  const seats = shownSeats(seen);
  const blank = Array(gameOf(seen).hand_size).fill({ id: null, card: null });
  const coming = newcomers.filter((name) => !seats.some((seat) => seat.name === name));
  return [{ name: null, slots: seen.board_slots }, ...seats, ...coming.map((name) => ({ name, slots: blank }))]
    .flatMap(({ name, slots }) => slots.map((slot, index) => ({ ...slot, owner: name, index })))
    .map((place) => ({ ...place, card: sent.findLast((tap) => same(tap, place))?.card ?? place.card }));
}

function offerHand() {
  const names = () => [...new Set([...shownSeats(seen).map(({ name }) => name), ...newcomers])];
  if (names().length >= gameOf(seen).most_players) return null;
  const first = freeName(names());
  newcomers.push(first);
  // A hand alone on the table would be named the winner while its rival was still being tapped in.
  if (names().length < 2) newcomers.push(freeName(names()));
  return places().find(({ owner }) => owner === first);
}

function pick(code) {
  const tap = { ...target, card: code };
  say("");
  if (!tap.id) {
    for (const name of newcomers.filter((each) => !asked.has(each))) {
      asked.add(name);
      act(seen, "add", { name }).catch(refuse);
    }
  }
  sent.push(tap);
  const slot = () => tap.id ?? shownSeats(state).find(({ name }) => name === tap.owner)?.slots[tap.index]?.id ?? "";
  act(seen, "fix", () => ({ slot: slot(), card: code }))
    .catch((error) => {
      target = tap;
      refuse(error);
    })
    .finally(() => {
      sent = sent.filter((each) => each !== tap);
      if (dialog.open) render();
    });

  const next = filling && nextEmpty();
  if (next) aim(next);
  else dialog.close();
}

function nextEmpty() {
  const all = places();
  const at = all.findIndex((place) => same(place, target));
  // The camera fills in the streets to come, so with one only the row in hand is finished.
  if (seen.source !== "typed") return all.find((place) => place.owner === target.owner && place.owner && isEmpty(place));
  return [...all.slice(at), ...all.slice(0, at)].find(isEmpty) ?? offerHand();
}

function aim(place) {
  target = place;
  render();
}

function render() {
  const all = places();
  const here = all.find((place) => same(place, target)) ?? target;
  const row = all.filter(({ owner }) => owner === here.owner);
  const extra = newcomers.includes(here.owner) && !asked.has(here.owner) && all.some(({ owner, card }) => owner && card);
  const slot = (place) =>
    el(
      "button.slot",
      { "aria-label": `Card ${place.index + 1}`, "aria-pressed": String(same(place, here)), onclick: () => aim(place) },
      place.card ? card(place.card) : gap(place.doubtful),
    );
  draw(byId("picker-title"), here.owner ? named(here.owner) : "Board", `, card ${here.index + 1}`);
  draw(byId("picker-hand"), row.map(slot), here.crop && el("img.crop", { src: here.crop, alt: "The card's corner" }));
  draw(byId("picker-hint"), extra ? "Another hand? Tap its cards. If not, you are done." : "Faded cards are already on the table.");
  drawDeck(grid, {
    used: new Set(all.filter((place) => place !== here).map((place) => place.card)),
    current: here.card,
    joker: gameOf(seen).jokers > 0,
    onpick: pick,
  });
}

listenForKeys(dialog, grid);
dialog.addEventListener("close", () => filling && seen.pots.length > 0 && scrollTo(0, 0));

watch((now) => {
  if (!dialog.open) return;
  if (now.run === seen.run && now.hand === seen.hand) {
    seen = now;
    render();
  } else {
    say(`The table has moved on to hand ${now.hand}. Close this to see it.`);
  }
});
