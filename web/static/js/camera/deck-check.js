// The deck check: one spread or several, and what is wrong with them.

import { get, send } from "../api.js";
import { ask } from "../ask.js";
import { gap, miniCard, spoken } from "../cards.js";
import { byId, draw, el, singleTap } from "../dom.js";
import { notice } from "../shell.js";
import { state } from "../store.js";
import { complain } from "../toast.js";
import { busy, slowly } from "./busy.js";

const PATH = "/api/camera/deck";
const CLOSED = "Finds missing and duplicate cards. Start the check first, so that the spread is not taken for a hand.";
const OPEN =
  "Spread the cards face up, in rows, with each corner showing. If they do not all fit, read some, take them away, " +
  "and read the rest.";
const COVERED = " A card with its corner covered is missed, so spread out any that are listed but there, and read again.";
const MID_HAND = "A hand is in play, and the camera will not follow it until you finish the check.";

let found = null;
let wasOpen = false;

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function showDeck({ calibration: { checking_deck: isOpen } }) {
  if (wasOpen !== (wasOpen = isOpen)) {
    found = null;
    if (isOpen) get(PATH).then(took, complain);
  }
  show();
}

function took(answer) {
  found = answer;
  show();
}

function show() {
  const begun = found?.spreads.length > 0;
  const button = (look, text, onclick) => el(`button.button${look}`, { "data-key": text, onclick }, text);
  draw(byId("deck-help"), wasOpen ? OPEN : CLOSED);
  draw(byId("deck-found"), begun && findings(found));
  draw(
    byId("deck-buttons"),
    wasOpen
      ? [
          button(".primary", "Read the spread", () => busy("Reading the spread…", async () => took(await slowly(`${PATH}/read`)))),
          begun && button("", "Undo", singleTap(() => send(`${PATH}/undo`).then(took, complain))),
          button("", "Finish", () => send(PATH, { open: false }).catch(complain)),
        ]
      : button("", "Start a deck check", open),
  );
}

async function open() {
  if (state.begun && !state.over && !(await ask("Check a deck now?", MID_HAND, "Check a deck"))) return;
  await send(PATH, { open: true }).catch(complain);
  byId("deck-buttons").firstChild.focus();
}

function findings({ spreads, missing, duplicates, unsure, jokers, face_down: faceDown }) {
  const list = (title, cards) =>
    cards.length > 0 && el("div", { role: "group", "aria-label": title }, el("h3", {}, `${title} (${cards.length})`), el("div.row", {}, cards));
  const doubt = ({ card, crop }) => (crop ? el("img.crop", { src: crop, alt: card ? `Perhaps the ${spoken(card)}` : "A card that was not read" }) : gap(true));
  const whole = !missing.length && !duplicates.length && !unsure.length;
  const seen = counted(spreads.reduce((sum, cards) => sum + cards), "card");
  const advice = missing.length || unsure.length ? COVERED : "";
  return [
    whole
      ? notice("plain", "check", `The deck is whole: 52 cards, each once, and ${jokers ? counted(jokers, "joker") : "no jokers"}.`)
      : el("p", {}, `${seen} seen in ${counted(spreads.length, "spread")}, with ${jokers ? counted(jokers, "joker") : "no jokers"}.${advice}`),
    list("Duplicates", duplicates.map(miniCard)),
    list("Unsure", unsure.map(doubt)),
    list("Missing", missing.map(miniCard)),
    faceDown > 0 && el("p.hint", {}, `${counted(faceDown, "card")} face down, and not counted.`),
  ];
}
