// The table: the board, the pot, and a seat for every player.

import { signed, written } from "../amounts.js";
import { card, cardBack, gap, spoken } from "../cards.js";
import { draw, el } from "../dom.js";
import { all, fit, isTooWide, measure } from "../fit.js";
import { gameOf, lookUp } from "../store.js";
import { capital } from "../words.js";
import { POSTS } from "./deal.js";
import { ROWS, afterClearing, boardName, chipSign, chips, dealtBy, isBlank, openNight, potInWords, seatOf, stalled, toDeal } from "./facts.js";
import { boardLine, seatSpots } from "./seating.js";

const LEAST_FOR_CARDS = 0.42; // Of a seat's height.
const MOVES = { "bring-in": "Bring-in", "buy-up": "Bought it up", "declare-all-in": "All in", keep: "Kept it", pass: "Acted", refuse: "Refused it" };

/** With `onSlot` and `onSeat`, cards and names are buttons. `me` names the player who is looking. With `allIn`, only the shown hands are drawn, and large. */
export function drawFelt(felt, state, { onSlot, onSeat, me, allIn } = {}) {
  const { family } = gameOf(state);
  const seats = seatSpots(allIn ? state.seats.filter(({ id, folded }) => id && !folded) : everyone(state));
  const table = {
    state,
    family,
    onSlot,
    onSeat,
    me,
    playing: winningCards(state, state.pots.slice(0, 1)),
    paid: winningCards(state, state.pots),
    twice: duplicates(state),
  };
  const inRows = family === "open-face" && seats.length <= 4;
  Object.assign(felt.dataset, { status: state.status, layout: inRows ? "rows" : allIn ? "all-in" : "ring", seats: seats.length });
  felt.classList.toggle("full", seats.length > 4);
  felt.style.setProperty("--across", seats.length > 3 ? Math.ceil(seats.length / 2) : seats.length);
  draw(
    felt,
    !inRows && middle(table, seats),
    seats.map(({ seat, spot }, n) => seatAt(table, seat, inRows ? quarter(n, seats.length) : spot)),
  );
  fitFelt(felt);
}

/** No name is cut short. It shrinks instead, and so does a seat whose words leave its cards too little room. */
export function fitFelt(felt) {
  measure([felt], "h");
  measure(all(felt, ".board, .seat"));
  fit(all(felt, ".name"), 0.3, (name) => isTooWide(name) || name.clientHeight > 2.5 * parseFloat(getComputedStyle(name).fontSize));
  fit(all(felt, ".seat"), 0.5, (seat) => {
    const [cards, plate, wager] = [".holding:not(.backs), .rows", ".plate", ".wager"].map((part) => seat.querySelector(part));
    const room = seat.clientHeight * (cards ? 1 - LEAST_FOR_CARDS : 0.9);
    return isTooWide(plate) || ((getComputedStyle(seat).position === "absolute" || felt.dataset.layout === "all-in") && plate.offsetHeight + wager.offsetHeight > room);
  });
  measure(all(felt, ".holding, .rows"), "h");
}

/** Open-Face has no board, and its hands need the room. */
const quarter = (n, count) =>
  count < 3 ? { column: n + 1, line: 1 } : { column: count === 3 && !n ? "1 / 3" : [1, 1, 2, 2][n], line: [2, 1, 1, 2][n] };

/** Those who are not dealt in keep their places, so nobody else moves round. */
function everyone(state) {
  const seats = stalled(state) ? [] : state.seats;
  const night = state.on_night || stalled(state) ? openNight(state) : null;
  const resting = (night?.players ?? []).filter(
    ({ name, seat }) => seat !== null && !seats.some((each) => each.name === name || each.number === seat),
  );
  const why = ({ away, stack }) => (away ? "Sitting out" : stack !== null && !Number(stack) ? "No chips" : state.begun ? "Not dealt in" : "Waiting");
  return [
    ...seats,
    ...(gameOf(state).family === "open-face" && seats.length ? [] : resting).map((player) => ({
      name: player.name,
      number: player.seat,
      stack: night.mode === "full" ? player.stack : null,
      resting: why(player),
      slots: [],
      made: {},
    })),
  ];
}

function winningCards(state, pots) {
  const made = (name, half, board) => seatOf(state, name)?.made_by_board[board]?.[half]?.cards ?? [];
  const awards = pots.flatMap((pot) => pot.awards);
  return new Set(awards.flatMap(({ half, winners, board }) => winners.flatMap((name) => made(name, half, board))));
}

function duplicates({ status, board, other_boards: others, hands }) {
  const cards = status === "void" ? [...board, ...others.flatMap(({ slots }) => slots.map((slot) => slot.card).filter(Boolean)), ...Object.values(hands).flat()] : [];
  return new Set(cards.filter((code, n) => cards.indexOf(code) < n));
}

function middle(table, seats) {
  const { state } = table;
  const pot = potInWords(state);
  const street = state.on_night && state.status === "playing" && capital(state.street);
  return el(
    "div.board",
    {
      role: "group",
      "aria-label": "Board",
      classes: { hemmed: seats.some(({ spot }) => spot.row === 1), bare: !state.board_slots.length, squeezed: seats.length > 6, "without-pot": !pot },
      vars: { line: boardLine(seats.length), boards: state.other_boards.length + 1 },
    },
    (pot || street) && el("p.middle", {}, street && el("span.street", {}, street), pot && el("span", { "data-testid": "pot" }, "Pot ", el("b", {}, pot))),
    state.board_slots.length > 0 && cards(table, boardName(state, 0), state.board_slots),
    state.other_boards.map(({ shared, slots }, n) => cards(table, boardName(state, n + 1), slots, { first: shared, indent: shared })),
  );
}

/** Cards that take the main pot are lifted, and those that take no pot are dimmed. */
function cards({ onSlot, playing, paid, twice }, owner, row, { first = 0, down = [], fanned = false, indent = 0 } = {}) {
  const place = (slot, n) => {
    const hidden = isBlank(slot) && down[n];
    const holds = slot.card ? spoken(slot.card) : slot.doubtful ? "unread" : hidden ? "face down" : "empty";
    const label = `${owner}, card ${first + n + 1}: ${holds}${slot.card && slot.doubtful ? ", in doubt" : ""}`;
    return el(
      onSlot ? "button.slot" : "span.slot",
      {
        "data-key": slot.id,
        "aria-label": onSlot && label,
        classes: {
          plays: playing.has(slot.card),
          idle: paid.size && !paid.has(slot.card),
          twice: twice.has(slot.card),
          doubtful: slot.doubtful,
        },
        onclick: onSlot && (() => onSlot(slot.id)),
      },
      slot.card ? card(slot.card) : hidden ? cardBack() : gap(slot.doubtful),
    );
  };
  return el("div.cards", { vars: { count: indent + row.length }, classes: { fanned } }, Array.from({ length: indent }, () => el("span.slot")), row.map(place));
}

function seatAt(table, seat, { x = 0, row = 0, width = 0, line, column }) {
  const { state, me } = table;
  const points = lookUp(state.points, seat.name);
  const wins = points > 0 || state.pots.some((pot) => lookUp(pot.shares, seat.name));
  const absent = !state.on_night && !seat.id && !seat.face_down && !wins && (state.ended || !state.dealt_in.includes(seat.name));
  const held = holding(table, seat);
  return el(
    "div.seat",
    {
      "data-key": seat.number ?? seat.id ?? `at ${seat.name}`,
      "data-row": row,
      "data-column": column,
      role: "group",
      "aria-label": seat.name,
      "aria-current": state.turn?.players.length === 1 && state.turn.players[0] === seat.name && "true",
      classes: { wins, out: seat.folded || seat.resting || absent, mine: seat.name === me, shows: held },
      vars: { x, row, width, line, column },
    },
    held ?? backs(state, seat),
    plate(table, seat, wins, points),
    wager(state, seat),
  );
}

/** The cards of a seat that has any face up, or due to be. */
function holding(table, seat) {
  const { state, family } = table;
  if (!seat.slots.length || (!seat.id && !(state.on_night && ["stud", "open-face"].includes(family)))) return null;
  if (family === "open-face") return el("div.rows", { "data-key": "rows" }, Object.keys(ROWS).map((name, n) => setRow(table, seat, name, n)));
  const stud = family === "stud" && state.status !== "asking";
  const reach = Math.max(dealtBy(state).hand, seat.slots.map(isBlank).lastIndexOf(false) + 1);
  const row = stud ? seat.slots.slice(0, reach) : seat.slots;
  const down = stud ? gameOf(state).face_down : [];
  return el("div.holding", { "data-key": "shown", vars: { count: row.length } }, cards(table, seat.name, row, { down, fanned: row.length > 2 }));
}

function setRow(table, seat, name, n) {
  const [first, end] = ROWS[name];
  const [made, royalty] = [seat.made[name], seat.royalties?.[n]];
  return el(
    "div.set-row",
    { role: "group", "aria-label": capital(name) },
    cards(table, seat.name, seat.slots.slice(first, end), { first }),
    el("p", {}, made ? capital(made.name) : capital(name), royalty > 0 && el("b", {}, ` +${royalty}`)),
  );
}

function backs(state, seat) {
  const count = seat.face_down && !state.over ? Math.min(dealtBy(state).hand, 7) : 0;
  const label = count ? { role: "img", "aria-label": "Face-down cards" } : {};
  const row = Array.from({ length: count }, () => el("span.slot", {}, cardBack()));
  return el("div.holding.backs", { "data-key": "down" }, el("div.cards", { ...label, vars: { count: count || 1 } }, row));
}

function plate({ state, family, onSeat }, seat, wins, points) {
  const payout = lookUp(state.payouts, seat.name);
  const takes = payout ? `${chips(state, payout)}${wins ? "" : " back"}` : wins && "wins";
  const tag = points !== undefined ? signed(String(points)) : state.status === "leading" ? wins && "leads" : takes;
  const stack = seat.all_in ? "All in" : seat.stack && written(seat.stack, chipSign(state));
  const made = family === "open-face" ? [seat.fouled && "Fouled", seat.fantasyland && "Fantasyland next", seat.in_fantasyland && "In Fantasyland"] : Object.values(state.other_boards.length ? {} : seat.made).map(({ name }) => name);
  const opens = onSeat && !seat.resting;
  const deals = seat.number !== null && seat.number === (afterClearing(state) ?? state).button && !stalled(state);
  return el(
    opens ? "button.plate" : "div.plate",
    { "aria-haspopup": opens && "dialog", onclick: opens && (() => onSeat(seat)) },
    el("span.who", {}, deals && el("span.dealer", { role: "img", "aria-label": "Dealer button" }, "D"), el("bdi.name", {}, seat.name)),
    " ",
    el("span.amounts", {}, tag && el("span.tag", {}, tag), stack && el("span.stack", { classes: { "all-in": seat.all_in } }, stack)),
    made.filter(Boolean).map((text) => el("span.made", {}, capital(text))),
  );
}

/** Between the seat and the pot: what the player last did and has bet, or their chances once they are all in. */
function wager(state, seat) {
  const odds = lookUp(state.odds?.hands, seat.name);
  if (odds) return el("p.wager", {}, el("b.chance", {}, percent(odds.equity)));
  const post = toDeal(state)?.posts.filter(({ name }) => name === seat.name).pop();
  if (post && (state.begun || state.mode !== "full")) return el("p.wager", {}, el("span", {}, POSTS[post.kind]));
  const inPlay = state.status === "playing" && state.street !== "showdown";
  const bet = inPlay && Number(seat.bet) > 0 && seat.bet_sure !== false && el("b.bet", {}, chips(state, seat.bet));
  const said = seat.resting ?? (seat.folded ? (seat.last_move === "muck" ? "Mucked" : "Folded") : inPlay && lastMove(seat, state));
  return el("p.wager", {}, said && el("span", {}, said), said && bet && " ", bet);
}

function lastMove({ last_move: move, raised, drew }, { mode }) {
  if (move === "pass" && mode === "cards") return "Check";
  if (move === "bet" && raised) return "Raise";
  if (move && !["draw", "take-down"].includes(move)) return MOVES[move] ?? capital(move);
  return drew != null && (drew ? `Drew ${drew}` : "Stood pat");
}

/** Only a certainty is rounded to all or nothing. */
export function percent(share) {
  const whole = Math.round(share * 100);
  return share > 0 && whole === 0 ? "<1%" : share < 1 && whole === 100 ? ">99%" : `${whole}%`;
}
