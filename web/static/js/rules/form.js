// A control for every house rule.

import { el } from "../dom.js";

export const wording = ({ choices }, value) => choices.find((choice) => choice.value === value).text;

/** Built once for each edit, so nothing that arrives later can wipe it. */
export function buildForm(parent, { sections, royalties, rules: saved, defaults }) {
  const rules = sections.flatMap((section) => section.rules);
  const selects = new Map(rules.map((rule) => [rule, el("select", { id: `rule-${rule.key}`, "aria-describedby": `default-${rule.key}` }, rule.choices.map(({ text }) => el("option", {}, text)))]));
  const points = new Map(royalties.map((row) => [row, row.hands.map(() => el("input", { type: "number", min: 0, max: 1000, required: true }))]));

  const read = () => ({
    ...Object.fromEntries(rules.map((rule) => [rule.key, rule.choices[selects.get(rule).selectedIndex].value])),
    royalties: Object.fromEntries(royalties.map((row) => [row.key, points.get(row).map((input) => input.valueAsNumber)])),
  });

  function greyOut() {
    const now = read();
    for (const [{ needs }, select] of selects) select.disabled = now[needs] === "none";
  }

  function fill(values) {
    for (const [rule, select] of selects) select.selectedIndex = rule.choices.findIndex(({ value }) => value === values[rule.key]);
    for (const [row, inputs] of points) inputs.forEach((input, n) => (input.value = values.royalties[row.key][n]));
    greyOut();
  }

  const field = (rule) =>
    el("div.rule", {}, el("label", { for: `rule-${rule.key}` }, rule.label), selects.get(rule), el("p.hint", { id: `default-${rule.key}` }, `Default: ${wording(rule, defaults[rule.key])}`));
  const royalty = (row) =>
    el(
      "fieldset.royalties",
      {},
      el("legend", {}, row.label),
      row.hands.map((hand, n) => el("label", {}, el("span", {}, hand), points.get(row)[n])),
      el("p.hint", {}, `Default: ${defaults.royalties[row.key].join(", ")}`),
    );
  const panel = (heading, fields) => el("section.panel", {}, el("h2", {}, heading), fields);
  parent.replaceChildren(...sections.map((section) => panel(section.heading, section.rules.map(field))), panel("Open-Face royalties", royalties.map(royalty)));
  parent.onchange = greyOut;
  fill(saved);
  return { read, fill };
}
