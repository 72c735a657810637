// Picks the game.

import { act } from "./api.js";
import { byId, draw, el } from "./dom.js";
import { sheet } from "./sheet.js";
import { state } from "./store.js";

const { open, submit } = sheet("game-sheet");

export function openGames() {
  const choice = ({ name, title, hand_size: size, halves }) =>
    el(
      "button.button",
      { "aria-pressed": String(name === state.game), onclick: () => submit(() => act(state, "game", { game: name })) },
      el("b", {}, title),
      el("small", {}, `${size} cards each${halves.length > 1 ? `, ${halves.join(" and ")}` : ""}`),
    );
  draw(byId("games"), state.games.map(choice));
  const inPlay = state.street !== "waiting" && !state.ended;
  draw(byId("game-hint"), inPlay && "The hand on show is judged again as that game. To keep its result, start the next hand first.");
  open();
  byId("games").querySelector("[aria-pressed=true]").focus();
}
