// The fields for a night's terms. Each function gives its nodes, and `read` for what has been typed in them.

import { get } from "../api.js";
import { el, icon } from "../dom.js";
import { amountInput, button, checkbox, countInput, field, hint, input, tick, valuesOf } from "./forms.js";

const MOST_COLOURS = 8;

const CASH = {
  small_blind: "Small blind",
  big_blind: "Big blind",
  small_bet: "Small bet, in fixed-limit",
  ante: "Ante",
  point: "Open-Face point",
  least_buy_in: "Least buy-in",
  most_buy_in: "Largest buy-in",
};
const TOURNAMENT = {
  payouts: "Payouts, in per cent",
  round_to: "Round prizes to notes of",
  rebuys: "Rebuys each",
  rebuy_minutes: "Minutes for rebuys",
  add_on_chips: "Add-on, in chips",
  add_on: "Add-on's price",
  added: "Added prize money",
};

export function amountFields(labels, terms) {
  const inputs = new Map(
    Object.keys(labels).map((key) => [key, key === "payouts" ? input(terms[key].join("/"), { maxlength: 60 }) : amountInput(terms[key])]),
  );
  return { inputs, nodes: [...inputs].map(([key, control]) => field(labels[key], control)), read: () => valuesOf(inputs) };
}

export const together = (...parts) => ({
  nodes: parts.flatMap(({ nodes }) => nodes),
  read: () => Object.assign({}, ...parts.map(({ read }) => read())),
});

export const cashFields = (cash) => amountFields(CASH, cash);

export function prizeFields(tournament) {
  const { inputs, nodes, read } = amountFields(TOURNAMENT, tournament);
  const byField = checkbox(tournament.payouts_by_field);
  byField.onchange = () => (nodes[0].hidden = byField.checked);
  byField.onchange();
  return { inputs, nodes: [tick("Pay as many places as suit the field", byField), ...nodes], read: () => ({ ...read(), payouts_by_field: byField.checked }) };
}

export function chipFields({ chips }) {
  const rows = el("div.stack");
  const more = button(".quiet", [icon("plus"), "Add a colour"], () => add({ colour: "", value: "" }).focus());

  function add({ colour, value }) {
    const number = rows.children.length + 1;
    const name = input(colour, { "aria-label": `Chip ${number}, colour` });
    rows.append(el("div.field", {}, name, amountInput(value, { "aria-label": `Chip ${number}, value` })));
    more.hidden = number >= MOST_COLOURS;
    return name;
  }

  chips.forEach(add);
  const read = () => ({ chips: [...rows.children].map(({ children: [colour, value] }) => ({ colour: colour.value, value: value.value })) });
  return { nodes: [el("h3", {}, "Chips"), hint("Leave a value blank to drop that colour."), rows, more], read };
}

/** `fitTo()` gives the chips, the stack and the number of players, for the generator. */
export function scheduleFields({ levels }, fitTo) {
  const COLUMNS = { minutes: "Minutes", small_blind: "Small", big_blind: "Big", ante: "Ante" };
  const rows = el("div.levels");
  const [hours, players, antes] = [amountInput("3"), countInput("", { placeholder: "all named" }), checkbox(false)];
  const problem = el("p.error", { role: "alert" });
  const inputsOf = (row) => [...row.querySelectorAll("input")];
  const read = () => ({ levels: [...rows.children].map((row) => valuesOf(inputsOf(row).map((each) => [each.dataset.column, each]))) });

  function rowFor(level) {
    const cells = (level.number ? Object.keys(COLUMNS) : ["minutes"]).map((column) =>
      countInput(level[column] === "0" ? "" : level[column], { "data-column": column }),
    );
    const row = el("div.level", {}, el("b"), cells, !level.number && el("span.hint", {}, "Break"));
    const rest = el("button.close.rest", { onclick: () => edit(() => row.after(rowFor({ minutes: 10 }))) }, icon("plus"));
    const drop = el("button.close.drop", { onclick: () => edit(() => (row.remove(), more.focus({ preventScroll: true }))) }, icon("cross"));
    row.append(rest, drop);
    return row;
  }

  function edit(work) {
    work();
    [...rows.children].forEach((row, n) => {
      row.firstChild.textContent = n + 1;
      for (const each of inputsOf(row)) each.ariaLabel = `Row ${n + 1}, ${each.dataset.column.replace("_", " ")}`;
      row.querySelector(".rest").ariaLabel = row.querySelector(".rest").title = `Add a break after row ${n + 1}`;
      row.querySelector(".drop").ariaLabel = row.querySelector(".drop").title = `Remove row ${n + 1}`;
    });
  }

  function addLevel() {
    const last = read().levels.filter((level) => level.big_blind).pop() ?? { minutes: 20 };
    const doubled = (text = "") => (/^\d+$/.test(text) ? String(2 * text) : text);
    const level = { ...last, number: 1, small_blind: doubled(last.small_blind), big_blind: doubled(last.big_blind), ante: doubled(last.ante) };
    edit(() => rows.append(rowFor(level)));
  }

  async function generate() {
    const { chips, stack, entrants } = fitTo();
    const query = new URLSearchParams({ stack, hours: hours.value, players: players.value || entrants, ...(antes.checked && { antes: 1 }) });
    for (const { value } of chips) query.append("chip", value);
    try {
      const fitted = await get(`/api/night/schedule?${query}`);
      edit(() => rows.replaceChildren(...fitted.map(rowFor)));
      problem.textContent = "";
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  // Enter would otherwise save the form, with the old blinds.
  for (const control of [hours, players, antes]) control.onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), generate()));
  const more = button(".quiet", [icon("plus"), "Add a level"], addLevel, { repeats: true });
  edit(() => rows.append(...levels.map(rowFor)));
  const heads = el("div.level.heads", { "aria-hidden": "true" }, el("b"), Object.values(COLUMNS).map((name) => el("span", {}, name)), el("span", {}, "Break"));
  const generator = [field("Hours to play", hours), field("Players", players), tick("With antes", antes), button("", "Fit the blinds to these", generate)];
  return { nodes: [generator, problem, heads, rows, more].flat(), read };
}
