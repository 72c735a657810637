// Starting a night: type the names, and the rest has defaults.

import { get } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { state } from "../store.js";
import { button, change, checkbox, field, hint, input, select, switcher, tick, wide } from "./forms.js";
import { amountFields, cashFields, chipFields, prizeFields, scheduleFields, together } from "./terms.js";
import { KINDS, LIMITS, localParts, MODE_HINTS, MODES } from "./words.js";

const KIND_HINTS = {
  friendly: "Names and seats, with no money.",
  cash: "Everybody named buys in for the same amount. More can join or rebuy later.",
  tournament: "The clock starts with the first hand, or when you start it.",
};

const ONE_TABLE = 10;
const PAYING = { tab: "On the tab", box: "Cash in the box" };

let builtAfter; // The night that the form on show would follow.

export const gameOptions = () => state.games.map(({ name, title }) => [name, title]);

const more = (title, ...nodes) => el("details", {}, el("summary", {}, title), el("div.stack", {}, nodes));

export async function showSetup(wanted) {
  byId("setup").hidden = !wanted;
  if (!wanted) builtAfter = undefined;
  if (!wanted || builtAfter === state.night_number) return;
  builtAfter = state.night_number;
  try {
    build(await get("/api/night/terms"));
  } catch {
    builtAfter = undefined; // The next state tries again.
  }
}

function build(terms) {
  const last = state.night;
  const names = el("textarea", { id: "names", rows: 5, dir: "auto", autocapitalize: "words", spellcheck: "false", placeholder: "Ann\nBo\nCy" });
  const typedNames = () => names.value.split(/[\n\t,;，、،]/).map((name) => name.trim()).filter(Boolean);
  const [game, limit] = [select(gameOptions(), "holdem"), select(Object.entries(LIMITS), "no-limit")];
  const choice = checkbox(last?.dealers_choice ?? true);
  const now = localParts();
  const [date, time] = [input(now.date, { type: "date" }), input(now.time, { type: "time" })];
  const currency = input(last?.currency ?? "$", { maxlength: 3 });

  const buyIn = amountFields({ usual_buy_in: "Buy-in" }, terms.cash);
  const amounts = cashFields(terms.cash);
  const stakes = together(amounts, chipFields(terms.cash));
  const entry = amountFields({ buy_in: "Buy-in", bounty: "Bounty, on top", stack: "Starting chips" }, terms.tournament);
  const prizes = together(prizeFields(terms.tournament), chipFields(terms.tournament));
  const schedule = scheduleFields(terms.tournament, () => ({ ...prizes.read(), ...entry.read(), entrants: typedNames().length }));

  const limits = hint();
  const [kindHint, modeHint, problem] = [hint(), hint(), el("p.error", { role: "alert" })];
  const only = (kinds, ...nodes) => el("div.stack", { "data-kinds": kinds }, nodes);
  const again = button(".quiet", "The same players as last time", () => {
    names.value = last.players.map(({ name }) => name).join("\n");
    names.oninput();
  });
  const drawn = checkbox(false);
  drawn.onclick = () => (drawn.dataset.chosen = "yes");
  names.oninput = () => {
    names.rows = Math.max(5, names.value.split("\n").length + 1);
    if (!drawn.dataset.chosen) drawn.checked = typedNames().length > ONE_TABLE;
  };
  const form = el(
    "form.columns",
    { autocomplete: "off" },
    el(
      "div.stack",
      {},
      switcher("kind", "Kind of night", KINDS, last?.kind ?? "cash"),
      kindHint,
      el("label", { for: "names" }, "Players, clockwise from the first dealer"),
      names,
      last?.players.length > 0 && again,
      only("cash", buyIn.nodes, limits),
      only("tournament", tick("Draw for seats", drawn), entry.nodes),
      only("cash tournament", switcher("paying", "How buy-ins are paid", PAYING, last?.in_box ? "box" : "tab")),
      switcher("mode", "What is tracked", MODES, last?.mode ?? "cards"),
      modeHint,
    ),
    el(
      "div.stack",
      {},
      wide("Game", game),
      wide("Limit", limit),
      only("friendly cash", tick("Dealer's choice, a round each", choice)),
      only("cash", more("Stakes and chips", stakes.nodes)),
      only("tournament", more("Blinds", schedule.nodes), more("Payouts, rebuys and chips", prizes.nodes)),
      more("Date, time and currency", wide("Date", date), wide("Called for", time), field("Currency sign", currency), hint("To take RSVPs, start a night for a later time with no players.")),
    ),
    el("div.stack.go", {}, problem, el("button.button.primary", {}, "Start the night")),
  );
  form.querySelector(".go button").type = "submit";

  const { kind, mode, paying } = form.elements;
  form.onchange = () => {
    form.querySelector("[name=mode][value=full]").disabled = kind.value === "friendly";
    if (kind.value === "friendly" && mode.value === "full") mode.value = "turns";
    for (const part of form.querySelectorAll("[data-kinds]")) part.hidden = !part.dataset.kinds.includes(kind.value);
    draw(kindHint, KIND_HINTS[kind.value]);
    draw(modeHint, MODE_HINTS[mode.value]);
  };
  form.onchange();
  form.oninput = ({ target }) => fitLimits(target === buyIn.inputs.get("usual_buy_in"));
  fitLimits();

  /** The limits are in a closed section, so they are shown here, and give way to the buy-in. */
  function fitLimits(follow) {
    const [least, most, usual] = [amounts.inputs.get("least_buy_in"), amounts.inputs.get("most_buy_in"), buyIn.read().usual_buy_in];
    const size = (text) => Number(text.replace(",", ".").replace(/[^\d.]/g, "")) || 0;
    if (follow) {
      least.value = size(usual) && size(usual) < size(least.defaultValue) ? usual : least.defaultValue;
      most.value = size(usual) > size(most.defaultValue) ? usual : most.defaultValue;
    } else {
      for (const limit of [least, most]) if (document.activeElement === limit) limit.defaultValue = limit.value;
    }
    draw(limits, `Later buy-ins may be from ${least.value} to ${most.value}. Change that under Stakes and chips.`);
  }

  let sending = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const own = { cash: together(buyIn, stakes), tournament: together(entry, prizes, schedule) }[kind.value];
    try {
      await change("start", {
        ...{ kind: kind.value, mode: mode.value, game: game.value, limit: limit.value, names: typedNames() },
        ...{ date: date.value, time: time.value, currency: currency.value },
        in_box: paying.value === "box" && kind.value !== "friendly",
        draw: drawn.checked && kind.value === "tournament",
        dealers_choice: choice.checked && kind.value !== "tournament",
        ...(own && { [kind.value]: own.read() }),
      });
      scrollTo(0, 0);
      byId("to-table")?.focus();
    } catch (error) {
      problem.textContent = error.message;
    }
    sending = false;
  };
  byId("setup").replaceChildren(el("h2", {}, last ? "Start another night" : "Start a night"), form);
}
