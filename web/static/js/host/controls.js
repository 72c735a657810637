// The host's buttons: the tray for what comes next in the hand, the dock, and the menu behind it.

import { act, signIn, signOut } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el, icon } from "../dom.js";
import { sheet } from "../sheet.js";
import { gameOf, shownSeats, who } from "../store.js";
import { chop, runAgain, sevenDeuce, straddles } from "../table/customs.js";
import { cameraFollows, chips, inDealOrder, isShowdown, openNight, seatOf, stalled } from "../table/facts.js";
import { heldOff } from "../table/frame.js";
import { openGames } from "../table/game-sheet.js";
import { openPicker, pickInto } from "../table/picker.js";
import { openRules } from "../table/rules-card.js";
import { settle, tap } from "../table/taps.js";
import { button, drawTray, moves, once, rareMoves, row, turnKey } from "../table/tray.js";
import { complain } from "../toast.js";
import { named } from "../words.js";
import { openAward, openSidePots } from "./award-sheet.js";
import { openBoards, openBombPot, openButton, openInvitations, openMishaps } from "./choices.js";
import { openMoney } from "./money-sheet.js";
import { openPanel } from "./panel.js";
import { choosePhoto } from "./photo.js";
import { openSeat } from "./seat-sheet.js";
import { openSound } from "./sound-sheet.js";

const menu = sheet("menu");
let opener = null; // Whom the host has named, of several who might start a stud round.

export function drawControls(state) {
  drawTurn(state);
  const all = tools(state).filter(({ offered = true }) => offered);
  const docked = ({ label, short = label, symbol, run, disabled, main }) =>
    el("button", { "data-key": label, "aria-label": short !== label && label, classes: { main }, disabled, onclick: run }, icon(symbol), short);
  const listed = ({ label, symbol, run }) => {
    const onclick = async () => (menu.dialog.close(), run());
    return el("button.button", { "data-key": label, onclick: () => onclick().catch(complain) }, icon(symbol), label);
  };
  draw(byId("dock"), all.filter((tool) => tool.docked).map(docked));
  draw(byId("tools"), all.filter((tool) => !tool.docked).map(listed));
}

function tools(state) {
  const { on_night: night, mode } = state;
  const [full, seated] = [mode === "full", state.button !== null];
  const crowded = shownSeats(state).length >= gameOf(state).most_players;
  return [
    { label: "More", symbol: "more", run: () => (menu.open(), settle()), docked: true },
    { label: "Something went wrong", short: "Went wrong", symbol: "warning", run: openMishaps, docked: night },
    { label: "Pot", symbol: "chip", run: openMoney, docked: true, offered: !full },
    { label: "Photo", symbol: "camera", run: choosePhoto, docked: !night },
    { label: "Add hand", symbol: "plus", run: () => openSeat(), docked: true, offered: !night, disabled: crowded },
    { label: "Cards", symbol: "cards", run: () => tapIn(state), docked: true, offered: night },
    { label: `Undo ${state.undo_label.split(" ").pop()}`.trim(), symbol: "undo", run: once(state, "undo"), docked: true, disabled: !state.can_undo },
    full && !state.over
      ? { label: "Skip hand", symbol: "next", run: () => skip(state).catch(complain), docked: true }
      : { label: heldOff(state) ? "Back to the camera" : "Next hand", symbol: "next", run: once(state, "next"), docked: true, main: true },
    { label: "Players are all in", symbol: "cards", run: once(state, "all-in"), offered: mayCallAllIn(state) },
    { label: "Run it twice, or two boards", symbol: "cards", run: openBoards, offered: gameOf(state).streets.some(([, , board]) => board) },
    { label: "Bomb pot", symbol: "chip", run: openBombPot, offered: Number.isInteger(openNight(state)?.game.bomb_pot_boards) },
    { label: "Award the pot", symbol: "chip", run: () => award(state), offered: state.seats.length > 0 && gameOf(state).family !== "open-face" },
    { label: "Move the button", symbol: "dealer", run: openButton, offered: seated },
    { label: "Buttons and lights", symbol: "light", run: openPanel },
    { label: "Use a phone as the camera", symbol: "phone", run: () => location.assign("/camera#phone"), offered: state.camera.kind === "none" },
    { label: "Sound", symbol: "sound", run: openSound },
    { label: "Invite the players", symbol: "phone", run: openInvitations, offered: state.players.length > 0 },
    { label: "Rules of this game", symbol: "book", run: () => openRules(state) },
    who.host ? { label: "Sign out", symbol: "lock", run: signOut } : { label: "Sign in", symbol: "lock", run: signIn },
  ];
}

async function skip(state) {
  const text = "No chips move in the ledger, and the button goes on. Undo brings the hand back.";
  if (await ask("Skip this hand?", text, "Skip it")) await act(state, "skip", { step: state.step });
}

function award(state) {
  const pot = state.offers.pot_to_award;
  const [names, give] = [inDealOrder(state).map(({ name }) => name), (fields) => act(state, "award", { step: state.step, ...fields })];
  if (state.offers.pots_to_award.length > 1) openSidePots(state, names, give);
  else openAward(names, pot && chips(state, pot), give);
}

const mayCallAllIn = (state) => state.mode !== "full" && state.status === "playing" && !state.all_in && gameOf(state).family !== "open-face";

/** Starts at the first card that the table is waiting for. */
export function tapIn(state) {
  const due = [...state.due.board, ...(state.mode === "cards" ? [] : state.due.up_cards)];
  if (due.length && state.mode !== "cards" && !isShowdown(state)) return pickInto(due);
  const hands = inDealOrder(state).flatMap((seat) => seat.due.cards);
  return openPicker([...state.due.board, ...hands][0]);
}

function drawTurn(state) {
  const { turn } = state;
  const name = turn && (turn.players.length === 1 ? turn.players[0] : turn.players.find((each) => each === opener?.name && opener.step === state.step));
  const chooser = openNight(state)?.chooser && !state.night.picked;
  const extras = [
    state.on_night && state.nth === 1 && !state.begun && state.camera.kind === "none" && el("a.button.slim", { href: "/camera#phone" }, "Use a phone"),
    chooser && button("Pick the game", openGames, ".slim"),
    ...(state.status === "playing" && !stalled(state) ? dealing(state) : []),
    (state.status === "leading" || (state.status === "asking" && !state.questions.length)) && state.on_night && button("Tap in the cards", () => tapIn(state), ".slim"),
    name && rareMoves(state, name),
    straddles(state),
    chop(state),
    !state.over && runAgain(state),
    sevenDeuce(state),
  ].flat().filter(Boolean);
  const title = name && turn.options[name].moves.length > 0 && el("p.actor", {}, named(name));
  drawTray(
    turnKey(state, name),
    (title || extras.length > 0) && el("div.asides", { "data-key": "asides" }, title, extras),
    name ? moves(state, name, () => drawTurn(state)) : turn && openers(state),
    row(nextStep(state, name)),
  );
}

/** What the dealer may do alongside the betting. */
function dealing(state) {
  if (!state.on_night) return [];
  const unaided = !cameraFollows(state) && !isShowdown(state);
  const [board, up] = [state.mode === "cards" ? [] : state.due.board, state.due.up_cards];
  const lastStreet = state.street_index + 1 === gameOf(state).streets.length;
  const betting = gameOf(state).family !== "open-face";
  return [
    unaided && board.length > 0 && button("Board", () => pickInto(board), ".slim"),
    unaided && up.length > 0 && button("Up cards", () => pickInto(up), ".slim"),
    mayCallAllIn(state) && button("All in", once(state, "all-in"), ".slim"),
    state.mode === "turns" && betting && !lastStreet && !state.all_in && button("Next street", once(state, "street"), ".slim"),
  ];
}

function openers(state) {
  const choose = (name) => {
    opener = { name, step: state.step };
    drawTurn(state);
  };
  const choice = (name) => button(named(name), () => choose(name), ".slim");
  return el("div.openers", { role: "group", "aria-label": "Who opens?" }, el("p.actor", {}, "Who opens?"), state.turn.players.map(choice));
}

function nextStep(state, name) {
  if (state.status === "leading") {
    const unshown = !Object.keys(state.hands).length;
    return button([icon("check"), unshown ? "Everyone else folded" : "Nobody else shows"], tap(() => act(state, "confirm", { version: state.version })), ".primary.inline");
  }
  if (state.status !== "playing" || !state.on_night) return null;
  if (state.turn?.kind === "place") {
    const { due } = seatOf(state, name);
    const place = () => openPicker(due.cards[0], { most: due.to_place });
    return button(el("span", {}, "Place ", named(name), "'s cards"), place, ".primary");
  }
  const unaided = state.mode === "cards" && !cameraFollows(state);
  return (isShowdown(state) || unaided) && button("Tap in the cards", () => tapIn(state), ".primary");
}
