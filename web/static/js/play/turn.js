// A player's buttons: their moves when it is their turn, their own cards, and the dealer's few duties.

import { el } from "../dom.js";
import { gameOf } from "../store.js";
import { chop, straddles } from "../table/customs.js";
import { cameraFollows, isShowdown, openNight, seatOf } from "../table/facts.js";
import { openGames } from "../table/game-sheet.js";
import { openPicker, pickInto } from "../table/picker.js";
import { button, drawTray, moves, once, rareMoves, row, turnKey } from "../table/tray.js";
import { named } from "../words.js";

export function drawTurn(state, me) {
  const night = me && openNight(state);
  const seat = night && state.on_night && seatOf(state, me);
  const picks = night && night.chooser === me;
  const myTurn = state.turn?.players.includes(me);
  const prompted = picks && !night.picked && !myTurn;
  const pick = picks && button(night.picked ? "Change the game" : "Pick the game", openGames, prompted ? ".primary" : ".slim");
  if (!seat) return drawTray("", row(pick));

  const deals = seat.number === state.button && state.mode !== "full" && !state.over;
  const { family, streets } = gameOf(state);
  const moreStreets = state.mode === "turns" && family !== "open-face" && state.street_index + 1 < streets.length && !state.all_in;
  const up = cameraFollows(state) ? [] : seat.due.up_cards;
  const due = state.over ? [] : seat.due.cards;
  // Where no betting is tracked, only the player knows that it is time.
  const mayShow = due.length > 0 && family !== "open-face" && (isShowdown(state) || (state.mode !== "full" && !moreStreets));
  const show = () => pickInto(due, me);
  const tapped = !state.over && seat.slots.find((slot) => slot.fixed);
  return drawTray(
    turnKey(state, myTurn ? me : null),
    el(
      "div.asides",
      { "data-key": "asides" },
      el("p.actor", { role: "status" }, whoseTurn(state, me)),
      myTurn && rareMoves(state, me),
      straddles(state, me),
      chop(state, me),
      up.length > 0 && !isShowdown(state) && button("My up cards", () => pickInto(up, me), ".slim"),
      mayShow && !isShowdown(state) && button("Show my cards", show, ".slim"),
      tapped && button("Fix my cards", () => openPicker(tapped.id, { only: me }), ".slim"),
      deals && moreStreets && state.status === "playing" && button("Next street", once(state, "street"), ".slim"),
      deals && !moreStreets && button("Next hand", once(state, "next"), ".slim"),
      !prompted && pick,
    ),
    myTurn && moves(state, me, () => drawTurn(state, me)),
    row(
      mayShow && isShowdown(state) && button("Show my cards", show, ".primary"),
      myTurn && state.turn.kind === "place" && button("Place my cards", () => openPicker(due[0], { only: me, most: seat.due.to_place }), ".primary"),
      prompted && pick,
      state.over && !state.waiting && button("Next hand", once(state, "next"), prompted ? "" : ".primary"),
    ),
  );
}

function whoseTurn(state, me) {
  const players = state.turn?.players ?? [];
  if (players.length > 1) return players.includes(me) ? "If you open" : "Waiting for the first bet";
  if (state.turn?.may_have_checked) return players[0] === me ? "Your turn, unless you have checked" : [named(players[0]), " to act, or has checked"];
  if (players.length) return players[0] === me ? "Your turn" : [named(players[0]), "'s turn"];
  return state.over ? "The hand is over" : seatOf(state, me).folded ? "You have folded" : `Hand ${state.nth}`;
}
