// One player's sheet: names a hand, folds it or adds one, and on a night acts for them, in turn or out of it.

import { act } from "../api.js";
import { chipPhoto } from "../chips/photo.js";
import { byId, draw, el } from "../dom.js";
import { sheet } from "../sheet.js";
import { gameOf, shownSeats, state } from "../store.js";
import { openPicker, pickInto } from "../table/picker.js";
import { freeName, named } from "../words.js";

const MADE_UP = /^(Player|Seat|Empty seat) \d+$/;
const { dialog, open, submit } = sheet("seat-sheet");
const [naming, betting] = [byId("naming"), byId("seat-bet")];

/** With no seat, it adds a hand and goes on to its cards. */
export function openSeat(seat = null) {
  const seen = state;
  const dealtIn = seen.on_night && seat?.number != null;
  draw(byId("seat-title"), seat ? [named(seat.name), "'s hand"] : "Add a hand");
  draw(byId("seat-moves"), seat && deeds(seen, seat, dealtIn));

  betting.hidden = !(dealtIn && seen.turn?.kind === "bet" && seen.mode === "full" && !seat.folded);
  betting.reset();
  betting.querySelector(".chip-photo")?.remove();
  betting.append(chipPhoto(({ total }) => (betting.to.value = total)));
  betting.onsubmit = (event) => {
    event.preventDefault();
    submit(() => act(seen, "move", { step: seen.step, player: seat.name, move: "bet", to: betting.to.value }));
  };

  // Cards that were tapped in at a seat are that player's for certain.
  naming.hidden = Boolean(seat) && (!seat.id || seat.id === `seat-${seat.name}`);
  offerNames(seen, seat);
  open();
  if (naming.hidden || dealtIn) return;
  naming.player.focus();
  naming.player.select();
}

function deeds(seen, seat, dealtIn) {
  const { family, buy_up: buyUp } = gameOf(seen);
  const offer = (label, action, fields, look = "") =>
    el(`button.button${look}`, { onclick: () => submit(() => act(seen, action, { step: seen.step, ...fields })) }, label);
  const move = (label, kind, look) => offer(label, "move", { player: seat.name, move: kind }, look);
  const live = dealtIn && !seat.folded && !seen.over && family !== "open-face";
  const showing = seen.street === "showdown";
  const due = seat.due.cards;
  const tapIn = () => (dialog.close(), pickInto(due));
  const straddle = () => submit(() => act(seen, "move", { step: seen.step, player: seat.name, move: "straddle", to: betting.to.value }));
  const add = () => submit(() => addHand(seen, seat.name));
  return [
    live && move(showing ? "Muck" : "Fold", showing ? "muck" : "fold", ".danger"),
    live && seen.mode === "turns" && move("Pass", "pass"),
    live && seen.mode === "full" && seen.turn?.kind === "bet" && [move("Check", "check"), move("Call", "call")],
    live && Object.keys(seen.offers.straddles).length > 0 && el("button.button", { onclick: straddle }, "Straddle"),
    live && seen.mode !== "full" && buyUp && move("Bought the last card up", "buy-up"),
    due.length > 0 && el("button.button", { onclick: tapIn }, "Tap in the cards"),
    !seen.on_night && !seat.id && el("button.button", { onclick: add }, "Tap in the cards"),
    seat.number !== null && seat.number !== seen.button && offer("Move the button here", "button", { seat: seat.number }),
    seat.id === `seat-${seat.name}` && offer("Take the cards off", "fold", { seat: seat.id }),
  ];
}

async function addHand(seen, name) {
  const before = shownSeats(seen).map(({ id }) => id);
  await act(seen, "add", { name });
  dialog.close();
  openPicker(shownSeats(state).find(({ id }) => !before.includes(id)).slots[0].id);
}

function offerNames(seen, seat) {
  const taken = shownSeats(seen).map(({ name }) => name);
  const save = (name) => submit(() => (seat ? act(seen, "rename", { seat: seat.id, name }) : addHand(seen, name)));
  const earlier = seen.on_night ? [] : seen.recent.flatMap(({ hands }) => Object.keys(hands));
  const known = new Set([...seen.seats.map(({ name }) => name), ...earlier]);
  const offered = [...known].filter((name) => !taken.includes(name) && !MADE_UP.test(name));
  draw(byId("known-names"), offered.map((name) => el("button.button", { onclick: () => save(name) }, named(name))));
  byId("fold").hidden = !seat;
  byId("fold").onclick = () => submit(() => act(seen, "fold", { seat: seat.id }));
  naming.onsubmit = (event) => {
    event.preventDefault();
    save(naming.player.value);
  };
  naming.player.value = seat?.name ?? freeName(taken);
}
