// Picks a card for a place on the table. Opened on an empty place, it goes on to the next, hand after hand.

import { act } from "../api.js";
import { card, gap } from "../cards.js";
import { drawDeck, listenForKeys } from "../deck.js";
import { byId, draw, el } from "../dom.js";
import { sheet } from "../sheet.js";
import { gameOf, shownSeats, state, watch } from "../store.js";
import { capital, freeName, named } from "../words.js";
import { ROWS, boardName, boardSlots, inDealOrder, isBlank } from "./facts.js";

const COMMUNITY = { id: "board.0", card: null };
const { dialog, open, refuse, say } = sheet("picker");
const grid = byId("picker-deck");

let seen = null; // The latest state of the hand that the picker was opened on.
let target = null; // The place that the next tap fills. Its owner is a player's name, or a board's number from 0.
let filling = false;
let route = {};
let newcomers = []; // Hands on offer, which are added to the table when the first card is tapped into one.
let asked = new Set(); // The newcomers that the server has been asked to add.
let sent = []; // Taps that the server has not answered yet. Nobody should have to wait for Wi-Fi between cards.

/**
 * With no slot, it starts on a new hand. It stops after the slots in `queue`, or after `most` cards.
 * With `only`, it keeps to that player's cards.
 */
export function openPicker(slotId, { queue, most = Infinity, only } = {}) {
  [seen, newcomers, asked, sent, route] = [state, [], new Set(), [], { queue, most, only }];
  target = places().find(({ id }) => id && id === slotId) ?? offerHand() ?? places()[0];
  if (!target) return;
  filling = isBlank(target);
  render();
  open();
  grid.querySelector("[tabindex='0']").focus();
}

const isPlayer = (owner) => typeof owner === "string";

const same = (a, b) => (a.id && b.id ? a.id === b.id : a.owner === b.owner && a.index === b.index);

/** Every place for a card, in the order they are filled, as they will be when the server has caught up. */
function places() {
  const seats = inDealOrder(seen).filter(({ slots }) => slots.length);
  const board = seen.board_slots.length || gameOf(seen).family !== "stud" ? seen.board_slots : [{ ...COMMUNITY, spare: true }];
  const blank = Array(gameOf(seen).hand_size).fill({ id: null, card: null });
  const coming = newcomers.filter((name) => !seats.some((seat) => seat.name === name));
  const boards = [board, ...boardSlots(seen).slice(1)].map((slots, name) => ({ name, slots }));
  return [...boards, ...seats, ...coming.map((name) => ({ name, slots: blank }))]
    .flatMap(({ name, slots }) => slots.map((slot, index) => ({ ...slot, owner: name, index })))
    .map((place) => ({ ...place, card: sent.filter((tap) => same(tap, place)).pop()?.card ?? place.card }));
}

function offerHand() {
  const names = () => [...new Set([...shownSeats(seen).map(({ name }) => name), ...newcomers])];
  if (seen.on_night || names().length >= gameOf(seen).most_players) return null;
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

const withinReach = () => places().filter(({ owner }) => !route.only || owner === route.only);

function nextEmpty() {
  const all = withinReach();
  const at = all.findIndex((place) => same(place, target));
  const onward = [...all.slice(at), ...all.slice(0, at)].filter((place) => isBlank(place) && !place.spare);
  if (route.queue?.includes(target.id)) return route.queue.map((id) => onward.find((place) => place.id === id)).find(Boolean);
  if (--route.most === 0 || target.spare) return null;
  const own = onward.find(({ owner }) => owner === target.owner);
  // The camera fills in the streets to come, so with one only the row in hand is finished.
  if (seen.source !== "typed") return target.owner !== 0 && own;
  const board = onward.find(({ owner }) => !isPlayer(owner));
  if (!isPlayer(target.owner)) return own ?? board ?? onward[0] ?? offerHand();
  // On a night it goes round once, since those who were passed over have folded.
  return own ?? (seen.on_night ? all.slice(at).find((place) => onward.includes(place)) : (onward[0] ?? offerHand()));
}

function aim(place) {
  target = place;
  render();
}

function render() {
  const all = places();
  const here = all.find((place) => same(place, target)) ?? target;
  const row = all.filter(({ owner }) => owner === here.owner);
  const extra = newcomers.includes(here.owner) && !asked.has(here.owner) && all.some(({ owner, card }) => isPlayer(owner) && card);
  const { family, face_down: down, jokers } = gameOf(seen);
  const slot = (place) =>
    el(
      "button.slot",
      {
        "aria-label": `Card ${place.index + 1}`,
        "aria-pressed": String(same(place, here)),
        classes: { hole: family === "stud" && isPlayer(place.owner) && down[place.index] },
        onclick: () => aim(place),
      },
      place.card ? card(place.card) : gap(place.doubtful),
    );
  const setRow = ([name, span]) => el("div.set", { role: "group", "aria-label": capital(name) }, row.slice(...span).map(slot));
  const inRows = family === "open-face" && isPlayer(here.owner);
  const where = inRows ? Object.keys(ROWS).find((name) => here.index < ROWS[name][1]) : family === "stud" && isPlayer(here.owner) && (down[here.index] ? "down" : "up");
  draw(byId("picker-title"), ownerName(here.owner), `, card ${here.index + 1}`, where && el("small", {}, ` ${where}`));
  draw(byId("picker-owners"), owners(here));
  byId("picker-hand").classList.toggle("in-rows", Boolean(inRows));
  byId("picker-hand").classList.toggle("long", !inRows && row.length + Boolean(here.crop) > 6);
  draw(
    byId("picker-hand"),
    inRows ? Object.entries(ROWS).map(setRow) : row.map(slot),
    here.crop && el("img.crop", { src: here.crop, alt: "The card's corner" }),
  );
  draw(byId("picker-runs"), runs());
  const hint = route.only ? "Everyone sees each card as you tap it." : "Faded cards are already on the table.";
  draw(byId("picker-hint"), extra ? "Another hand? Tap its cards. If not, you are done." : hint);
  drawDeck(grid, {
    used: new Set([...all.filter((place) => place !== here).map((place) => place.card), ...state.dead_cards]),
    current: here.card,
    joker: jokers > 0,
    lowest: gameOf(seen).lowest_rank,
    onpick: pick,
  });
  byId("picker-owners").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

const ownerName = (owner) => (isPlayer(owner) ? named(owner) : gameOf(seen).family === "stud" ? "Community card" : boardName(seen, owner));

/** Once the boards are whole, one tap adds another and goes to its first card. */
function runs() {
  const streets = route.only || places().some((place) => !isPlayer(place.owner) && isBlank(place)) ? [] : seen.offers.run_from;
  const run = (street) => async () => {
    const board = seen.boards.length;
    await act(seen, "run", { times: board + 1, street });
    [filling, route] = [true, {}];
    aim(places().find(({ owner }) => owner === board));
  };
  const choice = (street) => el("button.button.slim", { "aria-label": `Run it again from the ${street}`, onclick: () => run(street)().catch(refuse) }, capital(street));
  return streets.length > 0 && [el("span.hint", {}, "Run it again from"), streets.map(choice)];
}

/** A tap on a name passes over those who folded. In a round of up cards, it stays in that round. */
function owners(here) {
  const all = withinReach();
  const rows = new Map(all.map(({ owner }) => [owner, all.filter((place) => place.owner === owner)]));
  const tab = ([owner, row]) => {
    const blanks = row.filter(isBlank);
    const onclick = () => {
      const place = blanks.find(({ id }) => route.queue?.includes(id)) ?? blanks[0] ?? row[0];
      route.queue = route.queue?.slice(Math.max(0, route.queue.indexOf(place.id)));
      filling = isBlank(place);
      aim(place);
    };
    return el("button.button.slim", { "data-key": `${typeof owner} ${owner}`, "aria-pressed": String(owner === here.owner), onclick }, ownerName(owner));
  };
  return rows.size > 1 && [...rows].sort(([, [a]], [, [b]]) => Boolean(a.spare) - Boolean(b.spare)).map(tab);
}

listenForKeys(dialog, grid);
dialog.addEventListener("close", () => filling && seen.pots.length > 0 && scrollTo(0, 0));

watch((now) => {
  if (!dialog.open) return;
  if (now.run === seen.run && now.hand === seen.hand) {
    seen = now;
    render();
  } else {
    say(`The table has moved on to hand ${now.nth}. Close this to see it.`);
  }
});

/** Opens on the first of these slots, and closes after the last. */
export const pickInto = (queue, only) => openPicker(queue[0], { queue, only });
