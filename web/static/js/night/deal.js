// The sheet for a deal among those who are left in a tournament.

import { get } from "../api.js";
import { draw, el } from "../dom.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { amountInput, button, field, hint, openForm, valuesOf } from "./forms.js";
import { grouped, money } from "./words.js";

/** Near enough to show a total as it is typed. The server reads the figures that count. */
const chipsIn = (text) => Math.round(/k\s*$/i.test(text) ? 1000 * parseFloat(text.replace(",", ".")) : Number(text.replace(/\D/g, ""))) || 0;

export function openDeal() {
  const { players, tournament } = state.night;
  // With no hand entered, a stack is only what the player began with.
  const stillIn = players.filter(({ table }) => table).map(({ name, stack }) => ({ name, stack: state.night.hands ? stack : null }));
  const stacks = new Map(stillIn.map(({ name, stack }) => [name, amountInput(stack)]));
  const prizes = new Map(stillIn.map(({ name }) => [name, amountInput("", { required: true })]));
  const fields = (inputs, what) => [...inputs].map(([name, control]) => field([named(name), el("span.unseen", {}, what)], control));
  const total = el("p.hint", { role: "status" });
  let asked = 0; // An answer for figures that have changed since is dropped.

  function count() {
    const typed = [...stacks.values()].reduce((sum, { value }) => sum + chipsIn(value), 0);
    const out = typed - Number(tournament.chips_in_play);
    const gap = out && ` That is ${grouped(String(Math.abs(out)))} too ${out > 0 ? "many" : "few"}.`;
    total.classList.toggle("down", Boolean(typed && out));
    draw(total, `${grouped(String(typed))} of the ${grouped(tournament.chips_in_play)} chips in play.`, typed && out ? gap : null);
  }

  async function work(way) {
    const mine = ++asked;
    try {
      const shares = (await get(`/api/night/deal?${new URLSearchParams(valuesOf(stacks))}`))[way];
      if (mine === asked) for (const [name, control] of prizes) control.value = shares[name];
      say("");
    } catch (error) {
      say(error.message);
    }
  }

  for (const control of stacks.values()) {
    control.oninput = () => {
      asked += 1;
      for (const prize of prizes.values()) prize.value = "";
      count();
    };
  }
  count();
  const parts = [
    el("h3", {}, "Chips"),
    fields(stacks, ", chips"),
    total,
    el("div.row.fill", {}, button("", "By ICM", () => work("icm")), button("", "By chips", () => work("chips"))),
    el("h3", {}, "Prizes"),
    hint(`They were playing for ${tournament.prizes.slice(0, stacks.size).map(money).join(", ")}. Change the figures if the table agrees on others.`),
    fields(prizes, ", prize"),
  ];
  const { say } = openForm("Make a deal", parts, "Agree, and end the tournament", (sendSeen) => {
    // A second table's stacks start blank, and the table may agree on prizes without counting them.
    const uncounted = stillIn.every(({ name, stack }) => stacks.get(name).value === (stack ?? "")) && stillIn.some(({ stack }) => stack === null);
    return sendSeen("agree", { prizes: valuesOf(prizes), stacks: uncounted ? {} : valuesOf(stacks) });
  });
}
