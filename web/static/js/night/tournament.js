// The clock's panel, the schedule, knock-outs and deals.

import { get } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { minutes } from "./clock.js";
import { amountInput, button, change, checkbox, field, hint, openForm, select, tick, valuesOf } from "./forms.js";
import { scheduleFields } from "./terms.js";
import { blinds, grouped, money, ordinal } from "./words.js";

const MINUTE_MS = 60000;
const stillIn = () => state.night.players.filter(({ table }) => table);

export function drawClock(clock) {
  byId("clock").hidden = !clock || state.night.tournament.over;
  if (!clock) return;
  const { running, row, level, next, text, left_ms: left, break_after_ms: toBreak } = clock;
  const { levels, average } = state.night.tournament;
  const set = (label, name, fields, enabled = true) => button("", label, () => change("clock", fields), { "aria-label": name, disabled: !enabled, repeats: "left_ms" in fields });
  const moved = (ms) => ({ row, left_ms: Math.max(0, Math.round(left + ms)) });
  draw(
    byId("clock"),
    el("h2", {}, level.number ? `Level ${level.number}` : "Break", el("small", { classes: { paused: !running } }, running ? "running" : "paused")),
    el("p.time", { role: "timer", classes: { paused: !running } }, text),
    el("p.lead.centred", {}, blinds(level)),
    el(
      "p.hint.centred",
      {},
      [next ? `Next ${blinds(next)}` : "The last level: its blinds stay", toBreak !== null && `break in ${minutes(left + toBreak)}`, `average stack ${grouped(average)}`].filter(Boolean).join(" · "),
    ),
    button(".primary", running ? "Pause the clock" : "Start the clock", () => change("clock", { running: !running })),
    el(
      "div.row.fill.tight",
      {},
      set("Back", "Back a level", { row: row - 1 }, row > 0),
      set("−1 min", null, moved(-MINUTE_MS)),
      set("+1 min", null, moved(MINUTE_MS)),
      set("Next", "Next level", { row: row + 1 }, row + 1 < levels.length),
    ),
    button(".quiet", "Edit the blinds", openSchedule),
  );
}

export function openSchedule() {
  const { tournament, players } = state.night;
  const { nodes, read } = scheduleFields(tournament, () => ({ ...tournament, entrants: players.length }));
  openForm("Blinds", nodes, "Save", (sendSeen) => sendSeen("terms", { tournament: read() }));
}

export function openKnockOut({ name, stack }) {
  const others = stillIn().filter((player) => player.name !== name);
  const also = el("div.stack");
  const tied = checkbox(false);
  const order = el("div.stack", { hidden: true }, hint("Of those out on one hand, the one who began it with more chips finishes higher. Add them from the shortest stack up."), tick("They began it with equal stacks", tied));
  const chosen = () => [...also.querySelectorAll("select")].filter(({ value }) => value).map(({ value }) => value);

  function offer() {
    const another = select([["", "Nobody else"], ...others.map((player) => [player.name, player.name])]);
    another.onchange = () => {
      order.hidden = !chosen().length;
      if (chosen().length === also.children.length && chosen().length < others.length - 1) offer();
    };
    also.append(el("label.stack", {}, "Out on the same hand, with more chips", another));
  }

  if (others.length > 1) offer();
  const tracked = state.night.mode === "full" && stack !== null && ` Their ${grouped(stack)} chips leave the game.`;
  openForm([named(name), " is out"], [hint(`In ${ordinal(others.length + 1)} place.`, tracked), also, order], "Knock out", (sendSeen) =>
    sendSeen("knock-out", { names: [name, ...chosen()].reverse(), tied: tied.checked }),
  );
}

export function openDeal() {
  const stacks = new Map(stillIn().map(({ name, stack }) => [name, amountInput(stack)]));
  const prizes = new Map(stillIn().map(({ name }) => [name, amountInput("", { required: true })]));
  const fields = (inputs, what) => [...inputs].map(([name, control]) => field([named(name), el("span.unseen", {}, what)], control));

  async function work(way) {
    try {
      const shares = (await get(`/api/night/deal?${new URLSearchParams(valuesOf(stacks))}`))[way];
      for (const [name, control] of prizes) control.value = shares[name];
      say("");
    } catch (error) {
      say(error.message);
    }
  }

  const left = state.night.tournament.prizes.slice(0, stacks.size).map(money).join(", ");
  const parts = [
    el("h3", {}, "Chips"),
    fields(stacks, ", chips"),
    el("div.row.fill", {}, button("", "By ICM", () => work("icm")), button("", "By chips", () => work("chips"))),
    el("h3", {}, "Prizes"),
    hint(`They were playing for ${left}. Change the figures if the table agrees on others.`),
    fields(prizes, ", prize"),
  ];
  const { say } = openForm("Make a deal", parts, "Agree, and end the tournament", (sendSeen) => sendSeen("agree", { prizes: valuesOf(prizes) }));
}
