// The season: the big board, a player's chart, snack points, and the host's entries.

import { get, send } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el, singleTap } from "../dom.js";
import { amountsTable, counted, day, download, money, sentence, signed } from "../records.js";
import { start } from "../shell.js";
import { watch } from "../store.js";
import { complain } from "../toast.js";
import { named } from "../words.js";
import { chart, spark } from "./chart.js";
import { currencyTabs } from "./currencies.js";
import { wireForms } from "./forms.js";
import { wireImport } from "./import.js";

let season = null;
let chosen = null;
let asked = 0; // An answer that is overtaken is dropped.

const sign = () => season.currency;
const place = (year, currency) => new URLSearchParams({ year: year ?? "all", currency });

async function load() {
  const mine = ++asked;
  const answer = await get(`/api/season?${location.hash.slice(1)}`).catch(complain);
  if (mine === asked && answer) {
    season = answer;
    render();
  }
}

/** Shows the year that has just been written to, so that the entry is seen. */
function loadYear(year, currency = sign()) {
  history.replaceState(null, "", `#${place(season.year === null ? null : year, currency)}`);
  return load();
}

/** After a refusal too the season is read again, so that a second try is made on what is there now. */
async function enter(fields, step = season.step) {
  try {
    await send("/api/season", { ...fields, step });
  } finally {
    await load();
  }
}

function render() {
  const { year, years, board, players } = season;
  const tab = (each) => el("a", { href: `#${place(each, sign())}`, "aria-current": each === year && "page" }, String(each ?? "All time"));
  draw(byId("years"), [...new Set([...years, ...(year ? [year] : [])])].sort().reverse().map(tab), tab(null));
  currencyTabs(season, (currency) => `#${place(year, currency)}`);
  const standing = board.find(({ name }) => name === chosen) ?? board[0];
  const empty = "No results yet. A night joins the board when it is closed, and past years can be imported from a spreadsheet.";
  draw(byId("board"), standing ? boardTable(standing) : el("p.hint", {}, empty));
  byId("player").hidden = byId("export").hidden = !standing;
  byId("merge-open").hidden = players.length < 2;
  if (standing) draw(byId("player"), player(standing));
  byId("league").hidden = !season.league.length;
  draw(byId("league"), league());
  draw(byId("snack-board"), snacks());
  byId("freeroll-open").hidden = season.snacks.filter(({ freeroll }) => freeroll).length < 2;
  byId("entries").hidden = !season.entries.length;
  draw(byId("entries"), el("h2", { id: "entries-title" }, "Entries"), el("ul.plain-list", {}, season.entries.map(entry)));
}

function boardTable(shown) {
  const choose = (name) => {
    chosen = name;
    render();
    byId("player").scrollIntoView({ block: "nearest" });
  };
  const row = (each) =>
    el(
      "tr",
      { "data-key": each.name, classes: { chosen: each === shown } },
      el("td.rank-cell", {}, String(each.rank)),
      el("th", { scope: "row" }, el("button", { "aria-pressed": String(each === shown), "aria-controls": "player", onclick: () => choose(each.name) }, named(each.name))),
      el("td.trend", {}, spark(each)),
      el("td.amount", {}, signed(each.total, sign())),
    );
  const head = el("tr", {}, el("th", {}, "#"), el("th", {}, "Player"), el("th", {}, el("span.unseen", {}, "Trend")), el("th.amount", {}, "Total"));
  return el("table.board", { "aria-labelledby": "board-title" }, el("thead", {}, head), el("tbody", {}, season.board.map(row)));
}

function player(standing) {
  const { name, total, nights, results } = standing;
  const nets = results.filter(([index]) => season.sittings[index].date.length === 10).map(([, net]) => net);
  const best = nets.reduce((most, net) => (Number(net) > Number(most) ? net : most), nets[0]);
  const fact = (term, value) => el("div", {}, el("dt", {}, term), el("dd", {}, value));
  const row = ([index, net, running]) => {
    const { date, night, freeroll } = season.sittings[index];
    return [[night ? el("a", { href: `/history#night=${night}` }, day(date)) : day(date), freeroll && " (freeroll)"], signed(net, sign()), money(running, sign())];
  };
  const open = byId("player").querySelector("details")?.open;
  return [
    el("h2", { id: "player-title" }, named(name)),
    el("dl.facts", {}, fact("Total", signed(total, sign())), fact("Nights", String(nights)), fact("Best night", best ? signed(best, sign()) : "—")),
    chart(standing, season.sittings, sign()),
    el("details", { open }, el("summary", {}, "Night by night"), amountsTable("Night by night", ["Date", "Net", "Running"], [...results].reverse().map(row))),
    el("a.button", { href: playerPage(name) }, el("span", {}, named(name), "'s page")),
  ];
}

const playerPage = (name) => `/season/player?${new URLSearchParams({ name })}&${place(season.year, sign())}`;

function league() {
  const row = ({ name, rank, points, played }) => [[el("span.hint", {}, `${rank} `), el("a", { href: playerPage(name) }, named(name))], String(played), String(Number(points))];
  const option = ({ name, title }) => el("option", { value: name, selected: name === season.formula }, title);
  const onchange = ({ target }) => enter({ action: "points", formula: target.value }).catch(complain).then(() => (target.value = season.formula));
  return [
    el("h2", { id: "league-title" }, "League points"),
    amountsTable("League points", ["Player", "Played", "Points"], season.league.map(row)),
    el("label.field.wide", {}, el("span", {}, "Formula"), el("select", { "data-key": season.formula, onchange }, season.formulas.map(option))),
    el("p.hint", {}, season.formulas.find(({ name }) => name === season.formula).text, " A freeroll earns none."),
  ];
}

function snacks() {
  const { ice, bought, cooked, most } = season.snack_scale;
  const seats = season.snacks.filter(({ freeroll }) => freeroll).length;
  const row = ({ name, points, freeroll }) => [[named(name), freeroll && [" ", el("span.tag.gold", {}, "Freeroll")]], String(points)];
  const played = ({ date, night, currency, won }) =>
    el("p", {}, el("a", { href: `/history#night=${night}` }, `The freeroll of ${day(date)}`), ": ", won.map(({ name, amount }, n) => [n > 0 && ", ", named(name), ` won ${money(amount, currency)}`]), ".");
  return [
    season.snacks.length > 0 && amountsTable("Snack points", ["Player", "Points"], season.snacks.map(row)),
    seats > 5 && el("p.caution", {}, `Fifth place is tied, so ${seats} players qualify.`),
    season.freerolls.map(played),
    el("p.hint", {}, `Ice ${ice}, each store-bought item ${bought}, home cooking ${cooked}; at most ${counted(most, "point")} a game. The year's top five play a freeroll in the new year.`),
  ];
}

function entry({ index, text }) {
  const { step } = season;
  const undo = async () => (await ask("Undo this entry?", text, "Undo")) && enter({ action: "undo", index }, step).catch(complain);
  return el("li", { "data-key": index }, el("span", {}, sentence(text, season.players)), el("button.button.small", { "aria-label": `Undo: ${text}`, onclick: singleTap(undo) }, "Undo"));
}

byId("export").onclick = () => download(`/api/season.csv?${place(season.year, sign())}`);
wireForms(() => season, enter, loadYear);
wireImport(loadYear);
addEventListener("hashchange", load);
document.addEventListener("visibilitychange", () => document.hidden || load());

let seen = null;
watch(({ run, night }) => {
  // The board moves when a night is closed, or a closed one is corrected.
  const now = JSON.stringify([run, night?.closed && night.players.map(({ net }) => net)]);
  if (seen !== (seen = now)) load();
});
start();
