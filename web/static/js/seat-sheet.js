// Names a hand, folds it, or adds one.

import { act } from "./api.js";
import { byId, draw, el } from "./dom.js";
import { openPicker } from "./picker.js";
import { sheet } from "./sheet.js";
import { shownSeats, state } from "./store.js";
import { freeName, named } from "./words.js";

const MADE_UP = /^(Player|Seat) \d+$/;
const { dialog, open, submit } = sheet("seat-sheet");
const form = dialog.querySelector("form");
const input = form.elements.player;

/** With no seat, it adds a hand and goes on to its cards. */
export function openSeat(seat = null) {
  const seen = state;
  const taken = shownSeats(seen).map(({ name }) => name);

  async function save(name) {
    if (seat) return act(seen, "rename", { seat: seat.id, name });
    await act(seen, "add", { name });
    dialog.close();
    return openPicker(shownSeats(state).at(-1).slots[0].id);
  }

  draw(byId("seat-title"), seat ? [named(seat.name), "'s hand"] : "Add a hand");
  const known = new Set([...seen.seats.map(({ name }) => name), ...seen.recent.flatMap(({ hands }) => Object.keys(hands))]);
  const offered = [...known].filter((name) => !taken.includes(name) && !MADE_UP.test(name));
  draw(byId("known-names"), offered.map((name) => el("button.button", { onclick: () => submit(() => save(name)) }, named(name))));
  byId("fold").hidden = !seat;
  byId("fold").onclick = () => submit(() => act(seen, "fold", { seat: seat.id }));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(() => save(input.value));
  };
  input.value = seat?.name ?? freeName(taken);
  open();
  input.focus();
  input.select();
}
