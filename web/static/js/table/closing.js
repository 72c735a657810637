// The end of a night: who pays whom, and how everyone did.

import { signed, written } from "../amounts.js";
import { byId, draw, el, icon } from "../dom.js";
import { fit } from "../fit.js";
import { state as latest } from "../store.js";
import { named } from "../words.js";
import { line } from "./result.js";

const LAST_HAND_MS = 8000;

let wasOver = null;
let lingering = false;

/** The hand that ends a tournament stays up for a moment, and then the TV turns to the champion. */
function linger({ night }) {
  const over = Boolean(night?.tournament?.over);
  if (over && wasOver === false && night.mode === "full") {
    lingering = true;
    setTimeout(() => {
      lingering = false;
      drawClosing(latest);
    }, LAST_HAND_MS);
  }
  wasOver = over;
}

/** Until a hand is played without it. A phone keeps a tournament's last hand, which may need correcting. */
function isClosing({ night, on_night: onNight, begun }) {
  if (!night || night.kind === "friendly") return false;
  if (night.closed) return onNight || !begun;
  return Boolean(night.tournament?.over) && (!begun || (onNight && !lingering && Boolean(document.querySelector(".tv"))));
}

/** `always` is for a screen that has no hand to show in its place. */
export function drawClosing(state, always = false) {
  if (!always) linger(state);
  const shown = always || isClosing(state);
  document.body.classList.toggle("ended", shown);
  draw(byId("closing"), shown && closing(state));
  fit([byId("closing")]);
}

function closing({ night }) {
  const money = (text) => written(text, night.currency);
  const transfer = ({ from, to, amount, paid, carried }) =>
    el(
      "li.line.transfer",
      {},
      el("span.name", {}, named(from)),
      el("span.unseen", {}, " pays "),
      icon("next"),
      el("span.name", {}, named(to), (paid || carried) && [" ", el("span.aside", {}, paid ? "paid" : "next time")]),
      " ",
      el("b", {}, money(amount)),
    );
  const part = (title, rows, empty) =>
    el("section", { "aria-label": title }, el("h2.eyebrow", {}, title), rows.length ? el("ol", { classes: { long: rows.length > 6 } }, rows) : el("p.lead", {}, empty));
  const players = night.players.filter(({ net }) => net !== null).sort((a, b) => a.place - b.place || b.net - a.net);
  const won = ({ prize, bounties }) => [prize > 0 && el("span.prize", {}, `wins ${money(prize)}`), bounties > 0 && [" ", el("span.unbroken", {}, `${money(bounties)} in bounties`)]];
  const standing = (player) =>
    el("li", { classes: { behind: player.net < 0 }, "data-place": player.place }, line(player.name, player.place && won(player), signed(player.net, night.currency)));
  const paying = night.closed && part("Who pays whom", night.settlement.map(transfer), "Nobody owes anything.");
  const results = part("Tonight", players.map(standing), night.called_off ? "It was called off." : "Nobody played.");
  const champions = players.filter(({ place }) => place === 1).map(({ name }, n) => [n > 0 && ", ", named(name)]);
  if (champions.length) results.prepend(el("p.champion", {}, el("small", {}, champions.length > 1 ? "Champions" : "Champion"), " ", el("b", {}, champions)));
  return night.tournament ? [results, paying] : [paying, results];
}
