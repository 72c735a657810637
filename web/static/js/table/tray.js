// The buttons under the thumb: every legal move of the player whose turn it is.

import { act } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { capital } from "../words.js";
import { chips, seatOf } from "./facts.js";
import { settle, tap } from "./taps.js";

const SIZES = { minimum: "Min", "half pot": "½ pot", most: "Max" };

let bet = { key: "", to: "" }; // The amount that is chosen or typed. It lasts through pushes, until the turn moves on.
let shown = { key: "", live: false };

/** `key` says what the buttons mean. When it changes under the thumb, they wait a moment. */
export function drawTray(key, ...children) {
  const tray = byId("tray");
  draw(tray, children);
  if (key !== shown.key && shown.live) settle();
  shown = { key, live: Boolean(tray.querySelector("button")) };
}

export const button = (label, onclick, look = "") => el(`button.button${look}`, { onclick }, label);

export const row = (...buttons) => buttons.flat().some(Boolean) && el("div.moves", {}, buttons);

/** A handler that acts on the state that was on screen, and on no later one. */
export const once = (state, action, fields = {}) => tap(() => act(state, action, { step: state.step, ...fields }));

export const turnKey = (state, name) => JSON.stringify([state.hand, state.street, state.status, state.turn?.kind, name, state.turn?.options[name]]);

/** `redraw` is called when an amount is chosen. */
export function moves(state, name, redraw) {
  const options = state.turn.options[name];
  const move = (kind, fields) => once(state, "move", { player: name, move: kind, ...fields });
  const offer = (kind, label, look) => options.moves.includes(kind) && button(label, move(kind), look);
  if (state.turn.kind === "discard") return draws(options.most_cards, move);

  const owed = options.to_call && el("small", {}, chips(state, options.to_call));
  const allIn = owed && options.to_call === seatOf(state, name).stack;
  const key = turnKey(state, name);
  if (options.bet && bet.key !== key) bet = { key, to: options.bet.least, typed: false };
  const raise = options.bet && move("bet", { to: bet.to });
  return [
    options.bet && sizes(state, options.bet, redraw),
    row(
      offer("fold", "Fold", ".danger"),
      offer("check", "Check", ".calm"),
      offer("call", [allIn ? "Call all in " : "Call ", owed], ".calm"),
      offer("bring-in", ["Bring in ", owed], ".calm"),
      state.mode === "cards" ? offer("pass", "Check", ".calm") : offer("pass", ["Pass ", el("small", {}, "check, call or bet")], ".primary.grow"),
      offer("refuse", "Refuse the card"),
      offer("keep", "Keep the card", ".primary"),
      offer("buy-up", ["Buy it up ", options.price && el("small", {}, chips(state, options.price))]),
      offer("take-down", "Take it down", ".primary"),
      options.bet && el("button.button.primary", { id: "bet", onclick: raise }, betLabel(state, options.bet)),
    ),
  ];
}

/** Moves that are seldom made, to go beside the player's name. */
export function rareMoves(state, name) {
  const { moves: legal } = state.turn.options[name];
  const typed = bet.typed && bet.key === turnKey(state, name) && { to: bet.to };
  const labels = { straddle: typed ? `Straddle ${bet.to}` : "Straddle", "declare-all-in": "Declare all in", muck: "Muck" };
  const offer = (move) => button(labels[move], once(state, "move", { player: name, move, ...(move === "straddle" && typed) }), ".slim");
  return Object.keys(labels).filter((move) => legal.includes(move)).map(offer);
}

function draws(most, move) {
  const count = (cards) => button([el("small", {}, "Draw"), ` ${cards}`], move("draw", { cards }));
  return [
    row(Array.from({ length: most }, (_, n) => count(n + 1))),
    row(button("Stand pat", move("draw", { cards: 0 }), ".calm")),
  ];
}

function betLabel(state, { verb, sizes: offered }) {
  const allIn = offered.some(({ name, to }) => name === "all in" && to === bet.to);
  const words = allIn ? "All in" : verb === "bet" ? "Bet" : `${capital(verb)} to`;
  return [`${words} `, el("small", {}, bet.typed ? bet.to : chips(state, bet.to))];
}

/** A size is chosen here and bet with the big button, so that one slip cannot put a player all in. */
function sizes(state, { sizes: offered, any_amount: any, least }, redraw) {
  if (offered.length < 2 && !any) return null;
  const choose = (to, typed) => {
    bet = { ...bet, to, typed };
    if (!typed && any) byId("amount").value = "";
    redraw();
  };
  const size = ({ name, to }) =>
    el(
      "button.size",
      { "aria-pressed": String(!bet.typed && to === bet.to), onclick: () => choose(to, false) },
      SIZES[name] ?? capital(name),
      " ",
      el("small", {}, chips(state, to)),
    );
  const typing = {
    id: "amount",
    "data-key": bet.key,
    "aria-label": "Another amount",
    placeholder: "Other",
    value: bet.typed && bet.to,
    inputmode: "decimal",
    autocomplete: "off",
    maxlength: 16,
    oninput: ({ target: { value } }) => (value.trim() ? choose(value, true) : choose(least, false)),
    onkeydown({ key }) {
      if (key === "Enter" && bet.typed) byId("bet").click();
    },
  };
  return el("div.sizes", { "data-key": "sizes", role: "group", "aria-label": "Size of the bet" }, offered.map(size), any && el("input", typing));
}

// The page leaves room for the buttons, however many rows they take.
new ResizeObserver(([{ target }]) => document.body.style.setProperty("--thumb", `${target.offsetHeight}px`)).observe(byId("thumb"));
