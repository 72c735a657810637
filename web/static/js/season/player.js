// One player's page: results over time, finishes, best and worst nights, and how they play.

import { get } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { ordinal } from "../night/words.js";
import { amountsTable, counted, day, money, signed } from "../records.js";
import { start } from "../shell.js";
import { watch } from "../store.js";
import { named } from "../words.js";
import { chart } from "./chart.js";
import { currencyTabs } from "./currencies.js";

const query = new URLSearchParams(location.search);
let currency = "";
const sign = () => currency;
const panel = (title, ...parts) => el("section.panel", { "aria-label": title }, el("h2", {}, title), parts);
const fact = (term, value, note) => el("div", {}, el("dt", {}, term), el("dd", {}, value, note && el("small", {}, note)));
const when = ({ date, night }) => (night ? el("a", { href: `/history#night=${night}` }, day(date)) : day(date));

function results(player) {
  const rows = player.results.map(([index, net, running]) => [when(player.sittings[index]), signed(net, sign()), money(running, sign())]);
  if (!rows.length) return panel("Results", el("p.hint", {}, "None yet."));
  const ahead = player.results.filter(([index, net]) => net > 0 && player.sittings[index].date.length === 10).length;
  return panel(
    "Results",
    el("dl.facts", {}, fact("Total", signed(player.total, sign())), fact("Nights", String(player.nights)), fact("Nights ahead", String(ahead))),
    chart(player, player.sittings, sign()),
    el("details", {}, el("summary", {}, "Night by night"), amountsTable("Night by night", ["Date", "Net", "Running"], rows.reverse())),
  );
}

function extremes({ best, worst }) {
  const table = (title, nights) => nights.length > 0 && amountsTable(title, [title, "Net"], nights.map((night) => [when(night), signed(night.net, sign())]));
  return best.length + worst.length > 0 && panel("Best and worst nights", table("Best", best), table("Worst", worst));
}

function finishes({ finishes: all }) {
  const count = (counts) => String(all.filter(counts).length);
  const knockouts = all.reduce((sum, each) => sum + each.knockouts, 0);
  const row = (each) => [when(each), `${ordinal(each.place)} of ${each.of}`, Number(each.prize) ? money(each.prize, sign()) : "—", String(Number(each.points))];
  return (
    all.length > 0 &&
    panel(
      "Tournaments",
      el("dl.facts", {}, fact("Won", count(({ place }) => place === 1), `of ${all.length}`), fact("In the money", count(({ prize }) => prize > 0), `of ${all.length}`), knockouts > 0 && fact("Knockouts", String(knockouts))),
      amountsTable("Finishes", ["Date", "Place", "Prize", "Points"], all.map(row)),
    )
  );
}

function habits({ tracked_hands: tracked, hands: { dealt, played, raised, showdowns, won } }) {
  const rate = (term, count, among, noun) => fact(term, among ? `${Math.round((100 * count) / among)}%` : "—", `${count} of ${counted(among, noun)}`);
  return panel(
    "Hands",
    dealt > 0 && el("dl.facts", {}, fact("Dealt in", counted(dealt, "hand")), rate("Shows down", showdowns, dealt, "hand"), rate("Wins at showdown", won, showdowns, "showdown")),
    tracked > 0 && el("dl.facts", {}, rate("Plays", played, tracked, "hand"), rate("Raises", raised, tracked, "hand")),
    tracked > 0 && el("p.hint", {}, "Playing and raising count the first round of betting in fully tracked hands, without the blinds."),
    !dealt && el("p.hint", {}, "No hands have been recorded yet."),
  );
}

async function load() {
  try {
    const player = await get(`/api/season/player?${query}`);
    ({ currency } = player);
    const link = (year, shown) => `?${new URLSearchParams({ name: player.name, year: year ?? "all", currency: shown })}`;
    const tab = (year) => el("a", { href: link(year, currency), "aria-current": year === player.year && "page" }, String(year ?? "All time"));
    currencyTabs(player, (shown) => link(player.year, shown));
    document.title = `${player.name} · tableside`;
    draw(document.querySelector("h1"), named(player.name));
    draw(byId("years"), [...new Set([...player.years, player.year, null])].map(tab));
    draw(byId("player"), el("div.stack", {}, results(player), extremes(player)), el("div.stack", {}, habits(player), finishes(player)));
  } catch (error) {
    draw(byId("player"), el("p.caution", { role: "alert" }, error.message));
  }
}

let run = null;
watch((now) => {
  if (run !== now.run) load();
  run = now.run;
});
start();
