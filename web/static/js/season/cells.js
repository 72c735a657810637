// The sheet in an import's preview, with what each column and line is taken for.

import { el } from "../dom.js";
import { counted } from "../records.js";

const COLUMNS = {
  player: "Player",
  date: "Date",
  result: "Result",
  running: "Running total",
  yearly: "Running total of a year",
  "buy-in": "Buy-in",
  "cash-out": "Cash-out",
  total: "Total",
  out: "Leave out",
};
const LINES = { headings: "Headings", results: "Results", total: "Total", out: "Leave out" };

/** `pick` gets the parameter and its value when the host chooses another. */
export function picker(key, words, value, pick, attributes = {}) {
  const options = Object.entries(words).map(([each, text]) => el("option", { value: each, selected: each === value }, text));
  return el("select", { name: key, "data-key": `${key} ${value}`, onchange: ({ target }) => pick({ [key]: target.value }), ...attributes }, options);
}

export function cells({ grid, choices = [], cell: askedCell }, pick) {
  if (!grid?.lines.length) return null;
  const asked = new Set(Object.keys(choices[0]?.answer ?? {}));
  const heading = (role, n) =>
    el("th", { scope: "col" }, picker(`column${n + 1}`, COLUMNS, role, pick, { "aria-label": `Column ${n + 1}`, disabled: grid.fixed }));
  function row({ line, as, cells: texts }) {
    const isAsked = (n) => (askedCell ? texts[n] === askedCell : asked.has(`line${line}`) || asked.has(`column${n + 1}`));
    const cell = (role, n) => el("td", { classes: { out: role === "out" || as === "out", asked: isAsked(n) } }, el("bdi", {}, texts[n]));
    const taken = picker(`line${line}`, LINES, as, pick, { "aria-label": `Line ${line}` });
    return el("tr", { classes: { headings: as === "headings" } }, el("th", { scope: "row" }, el("span.number", {}, String(line)), taken), grid.columns.map(cell));
  }
  const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Line"), grid.columns.map(heading)));
  return [
    el("div.cells", {}, el("table", { "aria-label": "The sheet" }, head, el("tbody", {}, grid.lines.map(row)))),
    grid.more > 0 && el("p.hint", {}, `Not shown: ${counted(grid.more, "more line")}.`),
  ];
}
