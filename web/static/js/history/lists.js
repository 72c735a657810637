// Nights and hands, the latest first, a page at a time.

import { get } from "../api.js";
import { miniCard } from "../cards.js";
import { draw, el } from "../dom.js";
import { ordinal } from "../night/words.js";
import { amountsTable, counted, day, download, money, sentence, signed, time } from "../records.js";
import { paying } from "../settling.js";
import { complain } from "../toast.js";
import { capital, listed, named } from "../words.js";

export const heading = (title, small) => el("h2.page-title", { tabindex: -1 }, title, small && el("small", {}, small));

export const crumb = (href, text) => el("a.crumbs", { href }, `‹ ${text}`);

export function showNights(view, page) {
  const none = el("p.hint", {}, "No night has been played yet. ", el("a", { href: "/night" }, "Start one"), ", and it will be kept here.");
  draw(view, tabs("Nights"), page.nights.length ? paged(page, "nights", nightEntry, (below) => get(`/api/history/nights?below=${below}`)) : none);
}

export function showHands(view, page) {
  draw(view, tabs("All hands"), hands(page, (below) => get(`/api/history/hands?below=${below}`)));
}

/** The one list of who pays whom, with the host's ticks. */
function payments({ night, settlement, currency }, done) {
  const entry = (line) => el("li", {}, el("span", {}, named(line.from), " pays ", named(line.to)), money(line.amount, currency), paying(line, { night, done }));
  return settlement.length > 0 && [el("h3", {}, "Who pays whom"), el("ul.plain-list.payments", { "aria-label": "Who pays whom" }, settlement.map(entry))];
}

export function showNight(view, night, reload) {
  const url = `/api/history/nights/${night.night}`;
  const sign = night.currency;
  const said = el("p.hint", { role: "status" });
  async function exportHands() {
    const out = Number((await download(`${url}.phhs`))?.get("Hands-Left-Out"));
    draw(said, out > 0 && `PHH cannot hold ${counted(out, "hand")} of this night. The first lines of the file say which, and why.`);
  }
  const forMoney = night.players.some(({ paid }) => paid !== null);
  const placed = night.players.some(({ place }) => place);
  const won = ({ prize, bounties }) => [prize > 0 ? money(prize, sign) : "—", bounties > 0 && el("small.aside", {}, `${money(bounties, sign)} in bounties`)];
  const rows = night.players.map((player) => [placeAndName(player), money(player.paid ?? "", sign), ...(placed ? [won(player)] : []), player.net === null ? "—" : signed(player.net, sign)]);
  const ledger = el(
    "section.panel",
    {},
    el("h3", {}, forMoney ? "Ledger" : "Players"),
    forMoney ? amountsTable("Ledger", ["Player", "Bought", ...(placed ? ["Prize"] : []), "Net"], rows) : el("p", {}, listed(night.players.map(({ name }) => name))),
    !night.closed && el("p.hint", {}, "This night is ", el("a", { href: "/night" }, "still open"), "."),
    night.called_off && el("p.caution", {}, "This night was called off. Nobody won or lost, and the season does not count it."),
    night.note && el("p.caution", {}, night.note),
    payments(night, reload),
    el(
      "div.row",
      {},
      el("a.button.primary", { href: `#recap=${night.night}` }, "Recap"),
      forMoney && el("button.button", { onclick: () => download(`${url}.csv`) }, "Ledger as CSV"),
      night.hands > 0 && el("button.button", { onclick: exportHands }, "Hands as PHH"),
    ),
    said,
  );
  const played = el("section.panel", {}, el("h3", {}, "Hands"), hands(night.page, async (below) => (await get(`${url}?below=${below}`)).page));
  draw(view, crumb("#", "All nights"), heading(day(night.date), about(night)), el("div.columns", {}, ledger, played));
}

export const placeAndName = ({ name, place }) => [place && el("span.hint", {}, `${ordinal(place)} `), named(name)];

export const about = ({ kind, hands: count }) => `${capital(kind)}${count ? ` · ${counted(count, "hand")}` : ""}`;

function tabs(current) {
  const tab = (href, text) => el("a", { href, "aria-current": text === current && "page" }, text);
  return [el("h2.unseen", { tabindex: -1 }, current), el("nav.tabs", { "aria-label": "History" }, tab("#", "Nights"), tab("#hands", "All hands"))];
}

const hands = (page, more) => (page.hands.length ? paged(page, "hands", handEntry, more) : el("p.hint", {}, "No hands have been recorded."));

function paged(page, kind, entry, more) {
  const list = el("ol.entries", {}, page[kind].map(entry));
  const button = el("button.button.more", { hidden: page.below === null, onclick: () => older().catch(complain) }, `Earlier ${kind}`);
  async function older() {
    const from = page;
    const next = await more(from.below);
    if (page !== from) return; // The second half of a double tap.
    page = next;
    const added = page[kind].map(entry);
    list.append(...added);
    button.hidden = page.below === null;
    added[0]?.firstChild.focus();
  }
  return el("div.stack", {}, list, button);
}

function nightEntry(night) {
  const part = (player) => el("span", {}, placeAndName(player), player.net !== null && [" ", signed(player.net, night.currency)]);
  const title = el("span.title", {}, el("b", {}, day(night.date)), !night.closed && el("span.tag.gold", {}, "Open"), night.called_off && el("span.tag", {}, "Called off"), el("span.hint", {}, about(night)));
  return el("li", {}, el("a", { href: `#night=${night.night}` }, title, el("span.nets", {}, night.players.map(part))));
}

/** Such as "Ann wins: two pair, aces and fours". */
export function howWon({ result, how, shares }) {
  if (!how) return result;
  const brief = Object.keys(shares).length === 1 ? result.replace(/ wins the pot\.$/, " wins.") : result;
  return `${brief.slice(0, -1)}: ${how}.`;
}

function handEntry(hand) {
  const when = time(hand.at, hand.night === null ? { dateStyle: "medium", timeStyle: "short" } : undefined);
  const title = el("span.title", {}, el("b", {}, `Hand ${hand.nth}`), hand.corrected && el("span.tag", {}, "Corrected"), el("span.hint", {}, hand.title, " · ", when));
  const names = Object.keys({ ...hand.hands, ...hand.shares });
  return el(
    "li",
    {},
    el("a", { href: `#hand=${hand.hand}` }, title, el("span", {}, sentence(howWon(hand), names)), hand.boards.map((board) => board.length > 0 && el("span", {}, board.map(miniCard)))),
  );
}
