// One hand: the table at each step, what was said, and the corrections on record.

import { get } from "../api.js";
import { RANKS, SUITS, card } from "../cards.js";
import { draw, el } from "../dom.js";
import { download, sentence, signed, time } from "../records.js";
import { complain } from "../toast.js";
import { capital, named } from "../words.js";
import { Draft, changes } from "./draft.js";
import { editor, stepTools } from "./editor.js";
import { crumb, heading } from "./lists.js";
import { handPicture, save } from "./pictures.js";

const CODES = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

export function showHand(view, hand) {
  let at = hand.steps.length - 1;
  let draft = null;

  const names = () => [...new Set([...hand.steps, hand.table, draft?.table ?? hand.table].flatMap(({ seats }) => seats.map(({ name }) => name)))];
  const say = (text) => sentence(text, names(), CODES);

  function go(step) {
    at = Math.max(0, Math.min(step, hand.steps.length - 1));
    render();
  }

  function open(takeBack) {
    draft = new Draft(hand, render, close);
    render();
    if (takeBack) draft.takeBack().catch(complain);
    view.querySelector(takeBack ? ".draft" : ".editor").focus();
  }

  async function close() {
    hand = await get(`/api/history/hands/${hand.hand}`).catch((error) => complain(error) ?? hand);
    draft = null;
    go(Infinity);
    view.querySelector("h2").focus();
  }

  function render() {
    const left = draft ? [editor(draft), draft.panel(say)] : [replay(), result()];
    draw(
      view,
      hand.night === null ? crumb("#hands", "All hands") : crumb(`#night=${hand.night}`, "The night"),
      heading(`Hand ${hand.nth}`, [hand.title, " · ", time(hand.steps[0].at, { dateStyle: "medium", timeStyle: "short" })]),
      el("div.columns", {}, el("div.stack", { classes: { beside: !draft } }, left), el("div.stack", {}, steps(), hand.corrections.length > 0 && record())),
    );
  }

  function replay() {
    const step = hand.steps[at];
    const button = (text, to) => el("button.button", { "aria-disabled": String(!hand.steps[to]), onclick: () => go(to) }, text);
    const onkeydown = ({ key }) => key.match(/^Arrow(Left|Right)$/) && go(at + (key === "ArrowLeft" ? -1 : 1));
    return el(
      "section.panel",
      { "data-key": "replay", "aria-label": "Replay", onkeydown },
      el("div.stepper", {}, button("Back", at - 1), el("span.hint", {}, `Step ${at + 1} of ${hand.steps.length}`), at + 1 < hand.steps.length ? button("Next", at + 1) : button("Replay", 0)),
      el("p.told", { "aria-live": "polite" }, told(step)),
      scene(step),
    );
  }

  function told({ lines, alert, rulings = [] }) {
    const advice = [...(alert?.steps ?? []), ...rulings.flatMap(({ verdict, steps: todo }) => [verdict, ...todo])];
    return [lines.map((line) => el("span", {}, say(line))), advice.length > 0 && el("span.advice", {}, say(advice.join(" ")))];
  }

  function result() {
    const nets = Object.entries(hand.nets ?? {}).filter(([, net]) => Number(net));
    return el(
      "section.panel",
      { "data-key": "result", "aria-label": "Result" },
      el("p.verdict-line", {}, say(hand.result)),
      hand.how && el("p", {}, say(capital(hand.how))),
      nets.length > 0 && el("p.nets", {}, nets.map(([name, net]) => el("span", {}, named(name), " ", signed(net, hand.sign)))),
      el(
        "div.row",
        {},
        hand.replays && el("button.button", { onclick: () => open() }, "Correct this hand"),
        el("button.button.quiet", { onclick: () => save(handPicture(hand), `hand-${hand.nth}.png`) }, "Save as a picture"),
        !hand.no_phh && el("button.button.quiet", { onclick: () => download(`/api/history/hands/${hand.hand}.phh`) }, "Export PHH"),
      ),
      hand.no_phh && el("p.hint", {}, `No export: ${hand.no_phh}`),
    );
  }

  function steps() {
    const entry = (step, n) => {
      const words = [el("span.said", {}, told(step)), step.late && el("span.tag", {}, "Corrected"), time(step.at)];
      const onclick = () => {
        go(n);
        view.querySelector(".stepper").scrollIntoView({ block: "nearest" });
      };
      const line = draft ? el("p.step", {}, words) : el("button.step", { "aria-current": n === at && "step", onclick }, words);
      const street = step.street !== hand.steps[n - 1]?.street && step.street && el("h3", {}, step.street);
      const tools = [draft && stepTools(draft, step, n)].flat().filter(Boolean);
      return el("li", {}, street, el("div", { classes: { editable: tools.length } }, line, tools));
    };
    return el("section.panel", { "data-key": "steps", "aria-label": "Steps" }, el("ol.steps", {}, hand.steps.map(entry)));
  }

  function record() {
    const entry = (correction) => el("li", {}, el("p.hint", {}, time(correction.at, { dateStyle: "medium", timeStyle: "short" })), changes(correction, hand.sign, say));
    return el(
      "section.panel",
      { "data-key": "record", "aria-label": "Corrections" },
      el("h3", {}, "Corrections"),
      el("ol.record", {}, hand.corrections.map(entry)),
      !draft && hand.can_take_back && el("div.row", {}, el("button.button.quiet", { onclick: () => open(true) }, "Take back the last one…")),
    );
  }

  render();
}

function scene({ board, other_boards: others = [], seats, pot }) {
  const cards = (codes) => el("div.cards", { classes: { rows: codes.length === 13 } }, codes.map((code) => (code ? card(code) : el("span.card.gap"))));
  const seat = ({ name, cards: codes, folded, stack, paid }) =>
    el(
      "li",
      { "data-key": name, classes: { folded } },
      el("span", {}, el("b", {}, named(name)), el("span.hint", {}, [folded && "Folded", stack && `${stack} behind, ${paid} in`].filter(Boolean).join(" · "))),
      codes.some(Boolean) && cards(codes),
    );
  return el("div.scene", {}, board.length > 0 && cards(board), others.map(cards), pot && el("p.pot", {}, `Pot ${pot}`), el("ul.plain-list", {}, seats.map(seat)));
}
