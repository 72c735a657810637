// Picks the game: the night's next, with its limit, or else that of the hand on show.

import { act, send } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { sheet } from "../sheet.js";
import { state } from "../store.js";
import { openNight } from "./facts.js";

const FAMILIES = { flop: "With a board", stud: "Stud", draw: "Draw", "open-face": "No betting" };
const { dialog, open, submit } = sheet("game-sheet");
const terms = dialog.querySelector("form");

export const openGames = () => offerGames(openNight(state));

/** For the hand on show, on a night too. */
export const changeGame = () => offerGames(null);

function offerGames(night) {
  const seated = night?.players.filter(({ seat, away }) => seat !== null && !away).length ?? 0;
  const pick = (game) =>
    night
      ? send("/api/night", { action: "pick", game, limit: terms.limit.value, doubled: !byId("doubled").hidden && terms.doubled.checked })
      : act(state, "game", { game });
  const choice = ({ name, title, hand_size: size, most_players: most }) =>
    el(
      "button.button",
      { "aria-pressed": String(name === (night?.game.name ?? state.game)), onclick: () => submit(() => pick(name)) },
      el("b", {}, title),
      " ",
      most < seated ? el("small.short", {}, `only ${most} can play`) : el("small", {}, `${size} cards`),
    );
  const family = ([kind, heading]) => [el("h3", {}, heading), state.games.filter((game) => game.family === kind).map(choice)];
  draw(byId("games"), Object.entries(FAMILIES).map(family));

  terms.hidden = !night || night.kind === "friendly";
  terms.limit.value = night?.game.limit;
  terms.doubled.checked = night?.game.doubled;
  terms.onchange = () => (byId("doubled").hidden = night?.kind !== "cash" || !["fixed-limit", "spread-limit"].includes(terms.limit.value));
  terms.onchange();
  draw(byId("game-hint"), hint(night));
  open();
  byId("games").querySelector("[aria-pressed=true]")?.focus({ preventScroll: true });
}

function hint(night) {
  if (night) return night.in_hand && "It starts with the next hand.";
  const inPlay = state.street !== "waiting" && !state.ended;
  return inPlay && "The hand on show is judged again as that game. To keep its result, start the next hand first.";
}
