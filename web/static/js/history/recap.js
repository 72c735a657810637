// The morning after: a night's recap as a page, as text and as one picture.

import { card } from "../cards.js";
import { draw, el } from "../dom.js";
import { amountsTable, day, money, signed } from "../records.js";
import { copyText } from "../settling.js";
import { listed, named } from "../words.js";
import { about, crumb, heading, placeAndName } from "./lists.js";
import { notables, unpaid } from "./notables.js";
import { recapPicture, save } from "./pictures.js";

const panel = (title, ...parts) => el("section.panel", { "aria-label": title }, el("h3", {}, title), parts);

export function showRecap(view, recap) {
  const hands = notables(recap, named).map(notable);
  const columns = [el("div.stack", {}, results(recap), stillToPay(recap), hands), sharing(recap)];
  draw(view, crumb(`#night=${recap.night}`, "The night"), heading(`Recap of ${day(recap.date)}`, about(recap)), el("div.columns.recap", {}, columns));
}

function results({ players, currency, closed, called_off: calledOff, note }) {
  const rows = players.filter(({ net }) => net !== null).map((player) => [placeAndName(player), signed(player.net, currency)]);
  return panel(
    rows.length ? "Results" : "Players",
    rows.length ? amountsTable("Results", ["Player", "Net"], rows) : el("p", {}, listed(players.map(({ name }) => name))),
    !closed && el("p.hint", {}, "This night is still open."),
    calledOff && el("p.caution", {}, "This night was called off."),
    note && el("p.caution", {}, note),
  );
}

function stillToPay(recap) {
  const entry = ({ from, to, amount, carried }) => el("li", {}, el("span", {}, named(from), " pays ", named(to), carried && ", next time"), money(amount, recap.currency));
  const lines = unpaid(recap).map(entry);
  return recap.settlement.length > 0 && panel("Still to pay", lines.length ? el("ul.plain-list", {}, lines) : el("p", {}, "Everyone has paid."));
}

function notable({ title, words, cards, number, nth, game }) {
  const row = ([label, codes]) => el("li", {}, label && el("span", {}, label), el("div.cards", {}, codes.map((code) => card(code))));
  const part = panel(title, el("p", {}, words), cards.length > 0 && el("ul.plain-list", {}, cards.map(row)), el("a", { href: `#hand=${number}` }, `Hand ${nth} · ${game}`));
  part.classList.add("notable");
  return part;
}

function sharing(recap) {
  const picture = recapPicture(recap);
  const said = el("p.hint", { role: "status" });
  const copy = () => draw(said, copyText(recap.text) ? "Copied." : "It could not be copied. Open the text below, and select it.");
  return panel(
    "For the group chat",
    el("div.row", {}, el("button.button.primary", { onclick: () => save(picture, `poker-${recap.date}.png`) }, "Save the picture"), el("button.button", { onclick: copy }, "Copy as text")),
    said,
    el("details", {}, el("summary", {}, "The text"), el("pre.recap-text", {}, recap.text)),
    el("img.recap-picture", { src: picture.toDataURL(), alt: "This recap as one picture" }),
  );
}
