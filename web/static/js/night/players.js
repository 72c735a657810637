// Who is at which table, and all that the host can do for one player.

import { send } from "../api.js";
import { byId, draw, el, icon } from "../dom.js";
import { state } from "../store.js";
import { balanceInWords, seatNumber } from "../table/tables.js";
import { named } from "../words.js";
import { askedFor, askers } from "./asking.js";
import { openBuyIn, openCashOut, playerNamed } from "./cash.js";
import { openHandles, openRename, openSideBet } from "./corrections.js";
import { amountInput, boxField, button, change, checkbox, field, hint, input, nameInput, openForm, openMenu, ROUTE, select, tick, valuesOf, wide } from "./forms.js";
import { openKnockOut, openRebuy } from "./tournament.js";
import { cents, chips, fromCents, localParts, minutesLate, money, ordinal } from "./words.js";

const SEATS = [...Array(10).keys()];
const HALF_A_DAY = 720;

export const atTable = (table) => state.night.players.filter((player) => player.table === table).sort((a, b) => seatNumber(a) - seatNumber(b));
const entryPrice = () => money(fromCents(cents(state.night.tournament.buy_in) + cents(state.night.tournament.bounty)));
const inSeat = (seat) => atTable("big").find((player) => player.seat === seat);

export function drawPlayers({ night }) {
  const [big, second, gone] = ["big", "second", null].map(atTable);
  const uncounted = night.mode === "full" && big.some(({ stack }) => stack === null);
  const allFit = second.length > 0 && big.length + second.length <= SEATS.length;
  const advice = allFit ? "Everybody would fit at the big table." : second.length > 0 && second.length < 4 && "The second table is short. Seating can even them out.";
  const list = (title, players) =>
    players.length > 0 && el("div", { "data-key": title }, el("h3", {}, title), el("ol.people", {}, players.map(row)));
  draw(
    byId("players"),
    el("h2", {}, "Players", el("small", {}, `${big.length + second.length} in`)),
    askers(state).map(asking),
    list("Big table", big),
    list("Second table", second),
    night.tournament ? balancing(night) : advice && el("p.hint", { "data-key": "advice" }, advice),
    list(night.tournament ? "Out" : "Gone home", gone.sort((a, b) => a.place - b.place)),
    el(
      "div.row.fill",
      {},
      button("", [icon("plus"), "Add a player"], () => openJoin()),
      big.length + second.length > 1 && button("", "Seating", openSeating),
      uncounted && button(".primary", "Count the stacks", () => openCount(big)),
    ),
  );
}

function asking(player) {
  const { id, name, table, asks } = player;
  const buy = () => (state.night.tournament ? openRebuy(player, entryPrice()) : table ? openBuyIn(player) : openJoin(name, asks));
  const decline = () => send(ROUTE, { action: "ask-rebuy", name, asking: false });
  return el(
    "div.stack",
    { "data-key": `asks ${id}` },
    el("p.notice.warn", { role: "status" }, el("span", {}, askedFor(state, player))),
    el("div.row.fill", {}, button(".primary", "Sell the chips", buy), button("", "Not now", decline)),
  );
}

function balancing(night) {
  const { kind, name } = night.tournament.balance ?? {};
  if (!kind) return null;
  const [from, to] = kind === "to-big" ? ["second", "big"] : ["big", "second"];
  const pick = () => openMenu("Who moves?", hint("Usually whoever is next for the big blind."), atTable(from).map((player) => ({ label: named(player.name), open: () => openMove(player, to) })));
  const fix =
    kind === "final-table"
      ? button(".primary", "Draw for the final table", () => change("draw-seats"))
      : button(".primary", name ? el("span", {}, "Move ", named(name)) : "Move a player", name ? () => openMove(playerNamed(name), to) : pick);
  return el("div.stack", { "data-key": "balance" }, el("p.notice.warn", { role: "status" }, el("span", {}, balanceInWords(night))), fix);
}

function row(player) {
  const { name, table, away, stack, place } = player;
  const { cash } = state.night;
  const figure = table && stack !== null ? chips(stack) : cash && (table ? `in for ${money(player.paid)}` : `took ${money(player.cashed)}`);
  const mark = table ? [el("span.unseen", {}, "Seat "), seatNumber(player)] : place && ordinal(place);
  return el(
    "li",
    { "data-key": name },
    el(
      "button.person",
      { onclick: () => openPlayer(player), "aria-haspopup": "dialog" },
      el("span.mark", {}, mark || null),
      el("b", {}, named(name)),
      table && (away || player.leaving) && el("span.tag", {}, away ? "sitting out" : "out after this hand"),
      el("span.amount", { classes: { hint: !table || stack === null } }, figure),
    ),
  );
}

function openPlayer(player) {
  const { name, table, away, entry } = player;
  const { cash, tournament, kind, mode } = state.night;
  const box = boxField();
  const does = (label, action, look) => ({ label, look, send: (sendSeen) => sendSeen(action, { name, ...(["rebuy", "add-on"].includes(action) && box.read()) }) });
  const own = (label, action, fields) => ({ label, send: () => send(ROUTE, { action, name, ...fields }) });
  const owesBounty = table && tournament && cents(tournament.bounty) > 0;
  const rebuy = tournament && {
    ...does(`Rebuy for ${entryPrice()}`, "rebuy", tournament.rebuys_open && !table ? ".primary" : ""),
    open: owesBounty ? () => openRebuy(player, entryPrice(), box) : null,
  };
  const unplayed = tournament ? !tournament.started : kind === "friendly" || player.paid === "0.00";
  const here = [
    cash && { label: "Buy chips", look: ".primary", open: () => openBuyIn(player) },
    cash && { label: "Cash out", open: () => openCashOut(player) },
    tournament && { label: "Knock out", open: () => openKnockOut(player) },
    tournament?.rebuys > 0 && player.stack === null && rebuy,
    tournament && tournament.add_on_chips !== "0" && does(`Add-on for ${money(tournament.add_on)}`, "add-on"),
    !tournament && !away && own("Sit out", "sit-out"),
    (away || player.leaving || entry === "wait") && own(cash ? "Deal in now, posting any blinds owed" : "Deal back in", "come-back", { entry: "post" }),
    away && cash && own("Deal in at the big blind", "come-back", { entry: "wait" }),
    { label: "Change seat or table", open: () => openMove(player) },
    table === "big" && does("Give the button", "button"),
    table === "big" && mode === "full" && { label: "Correct the stack", open: () => openCount([player]) },
    unplayed && does(tournament ? "Withdraw, with the buy-in back" : "Leave", "leave", ".danger"),
  ];
  const gone = [rebuy, !tournament && { label: "Sit down again", open: () => openJoin(name) }, cash && { label: "Recount the cash-out", open: () => openCashOut(player) }];
  const any = [
    kind !== "friendly" && state.night.players.length > 1 && { label: "Pay a side bet", open: () => openSideBet(player) },
    kind !== "friendly" && { label: "Venmo and PayPal", open: () => openHandles(player) },
    { label: "Correct the name", open: () => openRename(player) },
  ];
  const buys = tournament && (!table || tournament.add_on_chips !== "0" || (tournament.rebuys > 0 && player.stack === null));
  const inBox = cents(player.in_box) > 0 && `, with ${money(player.in_box)} of it in the box`;
  openMenu(named(name), [kind !== "friendly" && hint(`In for ${money(player.paid)}`, inBox, "."), buys && box.node], [...(table ? here : gone), ...any]);
}

export function openJoin(known = "", amount = null) {
  const { night } = state;
  const name = Object.assign(nameInput(), { value: known });
  const [buyIn, wait, box] = [amountInput(amount ?? night.cash?.usual_buy_in), checkbox(false), boxField()];
  const free = SEATS.filter((seat) => !inSeat(seat)).map((seat) => [seat, `Seat ${seat + 1}`]);
  const seat = select([["by-rule", night.replies.length ? "By the RSVP rule" : "The next free one"], ...free, ["second", "Second table"]]);
  const arrived = input(localParts().time, { type: "time", required: true });
  const fields = [
    wide("Name", name),
    wide("Seat", seat),
    night.replies.length > 0 && wide("Arrived", arrived),
    night.cash && field("Buy-in", buyIn),
    night.cash && night.hands > 0 && tick("Wait for the big blind, and post nothing", wait),
    night.tournament && hint(`The buy-in is ${entryPrice()}.`),
    night.kind !== "friendly" && box.node,
  ];
  openForm("Add a player", fields, "Seat them", (sendSeen) => {
    const late = minutesLate(night, new Date(`${night.date}T${arrived.value}`));
    return sendSeen("join", {
      name: name.value,
      seat: /^\d/.test(seat.value) ? Number(seat.value) : seat.value,
      minute: late < -HALF_A_DAY ? late + 2 * HALF_A_DAY : late,
      ...box.read(),
      ...(night.cash && { buy_in: buyIn.value, entry: wait.checked ? "wait" : "post" }),
    });
  });
}

function openMove({ name, seat: from, table }, wanted) {
  const label = (seat) => `Seat ${seat + 1}${inSeat(seat) ? `: swap with ${inSeat(seat).name}` : ""}`;
  const places = SEATS.filter((seat) => seat !== from).map((seat) => [seat, label(seat)]);
  const to = select([...places, ...(table === "big" ? [["", "Second table"]] : [])], wanted === "second" ? "" : SEATS.find((seat) => !inSeat(seat)));
  const stack = amountInput();
  const brings = table === "second" && state.night.mode === "full";
  openForm(["Move ", named(name)], [wide("To", to), brings && field("Chips they bring", stack)], "Move", (sendSeen) => {
    const seat = to.value === "" ? null : Number(to.value);
    const seats = Object.fromEntries([[name, seat], ...(inSeat(seat) ? [[inSeat(seat).name, from]] : [])]);
    return sendSeen("seat", { seats, stacks: valuesOf([[name, stack]]) });
  });
}

function openCount(players) {
  const stacks = new Map(players.map(({ name, stack }) => [name, amountInput(stack)]));
  const fields = [...stacks].map(([name, control]) => field(named(name), control));
  const shown = new Map(players.map(({ name, stack }) => [name, stack]));
  const save = (sendSeen) => sendSeen("count", { stacks: valuesOf(stacks), stacks_seen: Object.fromEntries([...shown].filter(([, stack]) => stack !== null)) });
  openForm("Count the chips", [hint("What each has on the table now. To add money, buy chips instead."), fields], "Save", save, () => {
    for (const [name, control] of stacks) {
      const now = playerNamed(name)?.stack ?? null;
      if (control.value === (shown.get(name) ?? "")) control.value = now ?? "";
      shown.set(name, now);
    }
  });
}

function openSeating() {
  const size = select([["", "To suit the numbers"], ...SEATS.slice(4).map((n) => [n + 1, `${n + 1} players`])]);
  const rule = "The big table goes to the first five who replied, then to others who replied 12 hours ahead, and then by arrival. Anyone 45 minutes late goes by arrival.";
  const drawSeats = button("", "Or draw for seats at random", () => submit((sendSeen) => sendSeen("draw-seats")));
  const { submit } = openForm("Seating", [hint(rule), wide("Big table", size), drawSeats], "Seat by the rule", (sendSeen) =>
    sendSeen("seat-by-rule", { minute: minutesLate(state.night), size: Number(size.value) || null }),
  );
}
