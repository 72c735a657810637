// The table: the board, and a seat for every hand.

import { card, cardBack, gap, spoken } from "./cards.js";
import { byId, draw, el } from "./dom.js";
import { openPicker } from "./picker.js";
import { openSeat } from "./seat-sheet.js";
import { seatSpots } from "./seating.js";
import { gameOf, lookUp } from "./store.js";
import { amount, capital } from "./words.js";

export function drawFelt(state) {
  const spots = seatSpots(state.seats);
  const marks = { playing: winningCards(state, state.pots.slice(0, 1)), paid: winningCards(state, state.pots), twice: duplicates(state) };
  const seats = state.seats.map((seat, n) => ({ seat, spot: spots[n] }));
  // In reading order, which is the order on a phone and for the Tab key.
  seats.sort((a, b) => a.spot.row - b.spot.row || a.spot.x - b.spot.x);
  const above = ({ spot }) => spot.row === 0 || (spot.row === 1 && spot.x < 0.5);
  const side = (some) => el("div.side", {}, some.map(({ seat, spot }) => seatAt(state, seat, spot, marks)));

  const felt = byId("felt");
  felt.dataset.status = state.status;
  draw(
    felt,
    side(seats.filter(above)),
    el(
      "div.board",
      { role: "group", "aria-label": "Board", classes: { hemmed: spots.some(({ row }) => row === 1) } },
      slots(state.board_slots, null, marks),
    ),
    side(seats.filter((each) => !above(each))),
  );
}

function winningCards({ seats }, pots) {
  const made = (name, half) => seats.find((seat) => seat.name === name).made[half]?.cards ?? [];
  const awards = pots.flatMap((pot) => pot.awards);
  return new Set(awards.flatMap(({ half, winners }) => winners.flatMap((name) => made(name, half))));
}

function duplicates({ status, board, hands }) {
  const cards = status === "void" ? [...board, ...Object.values(hands).flat()] : [];
  return new Set(cards.filter((code, n) => cards.indexOf(code) < n));
}

/** Cards that take the main pot are lifted, and those that take no pot are dimmed. */
function slots(row, player, { playing, paid, twice }) {
  const [owner, inHand] = [player ?? "Board", player !== null];
  const buttons = row.map((slot, n) => {
    const holds = slot.card ? spoken(slot.card) : slot.doubtful ? "unread" : "empty";
    return el(
      "button.slot",
      {
        "data-key": slot.id,
        "aria-label": `${owner}, card ${n + 1}: ${holds}${slot.card && slot.doubtful ? ", in doubt" : ""}`,
        classes: {
          plays: playing.has(slot.card),
          idle: paid.size && !paid.has(slot.card),
          twice: twice.has(slot.card),
          doubtful: slot.doubtful,
        },
        onclick: () => openPicker(slot.id),
      },
      slot.card ? card(slot.card) : gap(slot.doubtful),
    );
  });
  return el("div.cards", { vars: { count: row.length }, classes: { fanned: inHand && row.length > 2 } }, buttons);
}

function seatAt(state, seat, spot, marks) {
  const wins = state.pots.some((pot) => lookUp(pot.shares, seat.name));
  return el(
    "div.seat",
    {
      "data-key": seat.id ?? `at ${seat.name}`,
      role: "group",
      "aria-label": seat.name,
      classes: { wins, out: !seat.id && !seat.face_down },
      vars: { x: spot.x, row: spot.row, width: spot.width },
    },
    seat.id ? slots(seat.slots, seat.name, marks) : backs(seat.face_down ? gameOf(state).hand_size : 0),
    plate(state, seat, wins),
  );
}

function backs(count) {
  const cards = Array.from({ length: count }, () => el("span.slot", {}, cardBack()));
  const label = count ? { role: "img", "aria-label": "Face-down cards" } : {};
  return el("div.cards.down", { ...label, "data-key": "down", vars: { count: count || 1 } }, cards);
}

function plate(state, seat, wins) {
  const name = el("bdi.name", {}, seat.name);
  if (!seat.id) return el("div.plate", {}, name);
  const payout = lookUp(state.payouts, seat.name);
  const takes = payout ? `${amount(payout)}${wins ? "" : " back"}` : wins && "wins";
  const tag = state.status === "leading" ? wins && "leads" : takes;
  return el(
    "button.plate",
    { "aria-haspopup": "dialog", title: "Rename or fold", onclick: () => openSeat(seat) },
    el("span.who", {}, name, tag && el("span.tag", {}, tag)),
    Object.values(seat.made).map((hand) => el("span.made", {}, capital(hand.name))),
  );
}
