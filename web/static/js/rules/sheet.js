// The rules as they are played here. In print it is one sheet.

import { el } from "../dom.js";
import { money } from "../records.js";
import { wording } from "./form.js";

const MOST_VARIANTS = 6;

const ALWAYS = [
  ["Cards speak", "A hand is what its cards make, whatever is called"],
  ["Words", "What you say in turn is binding. No string bets"],
  ["Chips", "One large chip with nothing said is a call. Do not splash the pot"],
  ["The muck", "Protect your hand: once it touches the muck it is dead"],
];

const section = (heading, pairs) =>
  el("section.panel", {}, el("h2", {}, heading), el("dl", {}, pairs.map(([term, text]) => el("div", {}, el("dt", {}, term), el("dd", {}, text)))));

export function ruleSheet({ sections, royalties, rules, notes, variants, cash, currency, snacks }) {
  const sum = (amount) => money(amount, currency);
  const inForce = ({ needs }) => rules[needs] !== "none";
  const paid = ({ key, hands }) => hands.flatMap((hand, n) => (rules.royalties[key][n] ? [`${hand}:\u00a0${rules.royalties[key][n]}`] : [])).join(", ") || "None";
  const games = variants.slice(0, MOST_VARIANTS).map((title) => title.slice(0, 24)).join(", ") + (variants.length > MOST_VARIANTS ? ", and more" : "");
  return [
    section("Cash games", [
      ["Blinds", `${sum(cash.small_blind)} and ${sum(cash.big_blind)}`],
      ["Buy-in", `${sum(cash.least_buy_in)} to ${sum(cash.most_buy_in)}, between hands only`],
      ["Chips", cash.chips.map(({ colour, value }) => `${colour} ${sum(value)}`).join(", ")],
      ...(variants.length ? [["House games", games]] : []),
    ]),
    section("At the table", ALWAYS),
    sections.map(({ heading, rules: each }) => section(heading, each.filter(inForce).map((rule) => [rule.label, wording(rule, rules[rule.key])]))),
    section("Open-Face royalties", royalties.map((row) => [row.label, paid(row)])),
    section("Snack points", [
      ["Points", `Ice ${snacks.ice}, each store-bought item ${snacks.bought}, home cooking ${snacks.cooked}; at most ${snacks.most} a game`],
      ["The freeroll", "The year's top five play it, and what they win goes on the big board"],
    ]),
    notes.length > 0 && el("section.panel.notes", {}, el("h2", {}, "House notes"), el("ul", {}, notes.map((note) => el("li", { dir: "auto" }, note)))),
  ];
}
