// The clock's panel, the schedule, knock-outs and rebuys.

import { byId, draw, el } from "../dom.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { minutes } from "./clock.js";
import { boxField, button, change, checkbox, hint, openForm, select, tick } from "./forms.js";
import { scheduleFields } from "./terms.js";
import { blinds, colourUp, grouped, money, ordinal } from "./words.js";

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
    colourUp(clock) && el("p.notice.plain", { "data-key": "colour-up" }, colourUp(clock)),
    button(".primary", running ? "Pause the clock" : "Start the clock", () => change("clock", { running: !running })),
    el(
      "div.row.fill.tight",
      {},
      set("Back", "Back a level", { row: row - 1 }, row > 0),
      set("−1 min", null, moved(-MINUTE_MS)),
      set("+1 min", null, moved(MINUTE_MS)),
      set("Next", "Next level", { row: row + 1 }, row + 1 < levels.length),
    ),
    el("div.row.fill", {}, button(".quiet", "Edit the blinds", openSchedule), el("a.button.quiet", { href: "/clock" }, "Full screen")),
  );
}

export function openSchedule() {
  const { tournament, players } = state.night;
  const { nodes, read } = scheduleFields(tournament, () => ({ ...tournament, entrants: players.length }));
  openForm("Blinds", nodes, "Save", (sendSeen) => sendSeen("terms", { tournament: read() }));
}

export function openKnockOut({ name, stack, table }) {
  const [bounties, takers] = [el("div.stack"), new Map()];
  const others = stillIn().filter((player) => player.name !== name);
  const also = el("div.stack");
  const tied = checkbox(false);
  const order = el("div.stack", { hidden: true }, hint("Of those out on one hand, the one who began it with more chips finishes higher. Add them from the shortest stack up."), tick("They began it with equal stacks", tied));
  const chosen = () => [...also.querySelectorAll("select")].filter(({ value }) => value).map(({ value }) => value);

  function offer() {
    const another = select([["", "Nobody else"], ...others.map((player) => [player.name, player.name])]);
    another.onchange = () => {
      order.hidden = !chosen().length;
      askWhoTakes();
      if (chosen().length === also.children.length && chosen().length < others.length - 1) offer();
    };
    also.append(el("label.stack", {}, "Out on the same hand, with more chips", another));
  }

  /** One question for each who is out, and what is ticked in it stays. */
  function askWhoTakes() {
    const out = [...new Set([name, ...chosen()])];
    for (const each of out) if (!takers.has(each)) takers.set(each, bountyFields(stillIn().find((player) => player.name === each) ?? { name: each, table }, each !== name));
    bounties.replaceChildren(...out.flatMap((each) => takers.get(each).nodes));
  }

  askWhoTakes();
  if (others.length > 1) offer();
  const tracked = state.night.mode === "full" && stack !== null && ` Their ${grouped(stack)} chips leave the game.`;
  openForm([named(name), " is out"], [hint(`In ${ordinal(others.length + 1)} place.`, tracked), also, order, bounties], "Knock out", (sendSeen) =>
    sendSeen("knock-out", { names: [name, ...chosen()].reverse(), tied: tied.checked, by: Object.fromEntries([name, ...chosen()].map((each) => [each, takers.get(each).read()])) }),
  );
}

/** A player who has lost their chips and was never knocked out still owes their bounty. */
export function openRebuy(player, price, box = boxField()) {
  const by = bountyFields(player);
  openForm([named(player.name), " rebuys"], [by.nodes, box.node], `Rebuy for ${price}`, (sendSeen) => sendSeen("rebuy", { name: player.name, by: by.read(), ...box.read() }));
}

function bountyFields({ name, table }, another = false) {
  const { bounty } = state.night.tournament;
  const others = Number(bounty) ? stillIn().filter((player) => player.name !== name && player.table === table) : [];
  const boxes = others.map((player) => [player.name, checkbox(false)]);
  const question = hint(`Who takes the ${money(bounty)} bounty on `, named(name), "? Several share it. With nobody ticked, it is paid back.");
  return {
    nodes: boxes.length ? [el("div", { role: "group", "aria-label": another ? `Bounty on ${name}` : "Bounty" }, question, boxes.map(([other, box]) => tick(named(other), box)))] : [],
    read: () => boxes.filter(([, box]) => box.checked).map(([other]) => other),
  };
}
