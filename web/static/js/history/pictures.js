// A recap or a hand as one picture, for the group chat.

import { signed, written } from "../amounts.js";
import { el } from "../dom.js";
import { ordinal } from "../night/words.js";
import { day } from "../records.js";
import { capital } from "../words.js";
import { COLOURS, Picture, isolated } from "./canvas.js";
import { about } from "./lists.js";
import { notables, unpaid } from "./notables.js";

const TITLE = { size: 72, bold: true };
const SMALL = { size: 36, colour: COLOURS.soft };

const colourOf = (net) => (net > 0 ? COLOURS.up : net < 0 ? COLOURS.down : COLOURS.text);

export function recapPicture(recap) {
  const picture = new Picture();
  picture.text(`Poker, ${day(recap.date)}`, TITLE);
  picture.text([about(recap), recap.called_off && "called off", !recap.closed && "still open"].filter(Boolean).join(" · "), SMALL);
  picture.heading(recap.players.some(({ net }) => net !== null) ? "Results" : "Players");
  for (const { name, place, net } of recap.players) {
    picture.row(`${place ? `${ordinal(place)}  ` : ""}${isolated(name)}`, net === null ? "" : signed(net, recap.currency), {}, colourOf(net));
  }
  if (recap.settlement.length) picture.heading("Still to pay");
  for (const { from, to, amount, carried } of unpaid(recap)) {
    picture.row(`${isolated(from)} pays ${isolated(to)}${carried ? ", next time" : ""}`, written(amount, recap.currency), { size: 42 });
  }
  if (recap.settlement.length && !unpaid(recap).length) picture.text("Everyone has paid.");
  for (const { title, words, cards, nth } of notables(recap, isolated)) {
    picture.heading(`${title} · hand ${nth}`);
    picture.text(words.flat(Infinity).join(""));
    for (const [label, codes] of cards) picture.cards(codes, label);
  }
  return picture.finish();
}

export function handPicture(hand) {
  const picture = new Picture();
  const { board, other_boards: others = [], seats } = hand.steps[hand.steps.length - 1];
  picture.text(`Hand ${hand.nth}`, TITLE);
  picture.text(`${hand.title} · ${new Date(hand.steps[0].at).toLocaleDateString([], { dateStyle: "medium" })}`, SMALL);
  picture.gap(20);
  for (const codes of [board, ...others]) if (codes.some(Boolean)) picture.cards(codes.filter(Boolean));
  picture.gap(10);
  for (const { name, cards, folded } of seats) {
    const style = name in hand.shares ? { bold: true, colour: COLOURS.gold } : {};
    if (!folded && cards.some(Boolean)) picture.cards(cards.filter(Boolean), isolated(name), style);
  }
  picture.heading("Result");
  picture.text(hand.result, { size: 50, bold: true });
  if (hand.how) picture.text(capital(hand.how));
  picture.gap(14);
  for (const [name, net] of Object.entries(hand.nets ?? {})) {
    if (Number(net)) picture.row(isolated(name), signed(net, hand.sign), { size: 42 }, colourOf(net));
  }
  return picture.finish();
}

export function save(canvas, name) {
  canvas.toBlob((blob) => {
    const href = URL.createObjectURL(blob);
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}
