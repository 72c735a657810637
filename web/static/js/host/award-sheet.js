// The host gives the pot by hand: all to one player, evenly to several, or in any amounts.

import { el } from "../dom.js";
import { openFields, typedField } from "../form-sheet.js";
import { chips } from "../table/facts.js";
import { named } from "../words.js";

/** Buttons that add a name to `chosen`, or take it out. */
function toggles(label, names, chosen, onChange = () => {}) {
  const toggle = (name) => (event) => {
    if (!chosen.delete(name)) chosen.add(name);
    event.currentTarget.setAttribute("aria-pressed", String(chosen.has(name)));
    onChange();
  };
  const choice = (name) => el("button.button.slim", { "aria-pressed": String(chosen.has(name)), onclick: toggle(name) }, named(name));
  return el("div.known-names", { role: "group", "aria-label": label }, names.map(choice));
}

const byName = (names, typed) => Object.fromEntries(names.map((name, n) => [name, typed[n]]));

/** `pot` is written out, if it is known. `award` sends `winners` or `amounts`. */
export function openAward(names, pot, award) {
  const winners = new Set();
  const parts = [
    el("p.hint", {}, `Tap who takes ${pot ? `the pot of ${pot}` : "the pot"}. Several split it evenly. The record will say that the host awarded it.`),
    toggles("Winners", names, winners),
    el("details", {}, el("summary", {}, "Or give each an amount"), names.map((name) => typedField(named(name)))),
  ];
  openFields("Award the pot", parts, "Award it", (typed) => award({ winners: [...winners], amounts: byName(names, typed) }));
}

/** Taps fill in the amounts, which can then be changed. `names` go clockwise from the button, as odd chips do. */
export function openSidePots(state, names, award) {
  const pots = state.offers.pots_to_award.map((pot) => ({ ...pot, winners: new Set(pot.players.length > 1 ? [] : pot.players) }));
  const places = pots[0].amount.split(".")[1]?.length ?? 0;
  const units = (text) => Math.round(text * 10 ** places);
  const chip = Math.min(...state.night.chips.map(({ value }) => units(value)));
  const part = (name, { amount, winners }) => {
    const [takers, count] = [names.filter((each) => winners.has(each)), units(amount) / chip];
    return winners.has(name) ? chip * (Math.floor(count / takers.length) + (takers.indexOf(name) < count % takers.length)) : 0;
  };
  const players = names.filter((name) => pots.some((pot) => pot.players.includes(name)));
  const fields = players.map((name) => typedField(named(name)));
  const fill = () =>
    players.forEach((name, n) => {
      const sum = pots.reduce((total, pot) => total + part(name, pot), 0);
      fields[n].querySelector("input").value = sum ? (sum / 10 ** places).toFixed(places) : "";
    });
  const section = ({ amount, players: claimants, winners }, n) => {
    const title = n ? `Side pot ${n}` : "Main pot";
    return [el("h3.line", {}, title, " ", el("b", {}, chips(state, amount))), toggles(title, claimants, winners, fill)];
  };
  fill();
  const hint = el("p.hint", {}, "Tap who takes each pot. Several split it evenly. The record will say that the host awarded it.");
  openFields("Award the pots", [hint, ...pots.map(section), fields], "Award them", (typed) => award({ amounts: byName(players, typed) }));
}
