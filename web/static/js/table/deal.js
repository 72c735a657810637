// Between hands: who deals, who posts what, and where everyone sits.

import { el } from "../dom.js";
import { named } from "../words.js";
import { chips } from "./facts.js";
import { line } from "./result.js";
import { hasTwoTables, seatNumber, tableList } from "./tables.js";

export const POSTS = {
  "small-blind": "Small blind",
  "big-blind": "Big blind",
  "table-ante": "Ante",
  dead: "Missed small blind",
  entry: "Posts to come in",
  straddle: "Straddle",
  kill: "Kill",
};

/** What everyone puts in, if anything. */
export function antes(state, { ante, bomb_pot: bomb }) {
  const each = ante && chips(state, ante);
  return bomb ? `Bomb pot${each ? `: everyone puts in ${each}` : ""}` : each && `Everyone antes ${each}`;
}

export function posts(state, deal) {
  const post = ({ name, kind, amount }) => el("li", {}, line(name, POSTS[kind], amount && chips(state, amount)));
  return [
    deal.posts.length > 0 && el("ol.posts", { "aria-label": "Blinds" }, deal.posts.map(post)),
    antes(state, deal) && !(deal.bomb_pot && deal === state.deal) && el("p.lead", {}, antes(state, deal)),
  ];
}

export const dealerLine = ({ dealer }) => (dealer ? [named(dealer), " deals"] : "The button is at an empty seat");

export function whoDeals(state, deal, eyebrow) {
  const heading = deal.dealer
    ? el("h2.banner", { "data-testid": "dealer" }, el("span.names", { vars: { letters: deal.dealer.length } }, named(deal.dealer)), " ", el("span.verb", {}, "deals"))
    : el("h2.headline.long", {}, "Dead button");
  return el("div.now", { "data-key": "deal" }, el("p.eyebrow", {}, eyebrow), heading, posts(state, deal));
}

export function newSeats({ night }) {
  if (hasTwoTables(night)) return [tableList(night, "big"), tableList(night, "second")];
  const seated = night.players.filter(({ table }) => table === "big").sort((a, b) => a.seat - b.seat);
  const entry = (player) => el("li.line", {}, el("span.aside", {}, String(seatNumber(player))), " ", el("span.name", {}, named(player.name)));
  return seated.length > 0 && el("section.seating", { "data-key": "seats", "aria-label": "Seats" }, el("h3", {}, "Seats"), el("ol", {}, seated.map(entry)));
}
