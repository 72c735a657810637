// Rebuys that players have asked for from their phones, as the host is told of them.

import { written } from "../amounts.js";
import { el } from "../dom.js";
import { named } from "../words.js";

export const askers = ({ night }) => night?.players.filter(({ asks }) => asks !== null) ?? [];

export const askedFor = ({ night }, { name, asks }) => [named(name), ` asks to rebuy for ${written(asks, night.currency)}.`];

export const rebuysAsked = (state) =>
  askers(state).map((player) => el("p.notice.plain", { "data-key": `asks ${player.id}` }, el("span", {}, askedFor(state, player), " ", el("a", { href: "/night" }, "Answer"))));
