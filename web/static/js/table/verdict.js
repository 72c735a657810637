// The panel beside the table: what the room should know now.

import { miniCard, withCards } from "../cards.js";
import { byId, draw, el, icon } from "../dom.js";
import { all, fit, isTooWide, measure } from "../fit.js";
import { colourUp } from "../night/words.js";
import { gameOf } from "../store.js";
import { capital, named } from "../words.js";
import { antes, dealerLine, posts, whoDeals } from "./deal.js";
import { afterClearing, alertTitle, boardName, boardSlots, cameraFollows, chips, handTitle, isBlank, isShowdown, openNight, stalled, standingAlerts } from "./facts.js";
import { fitFelt, percent } from "./felt.js";
import { prompts } from "./prompts.js";
import { questions } from "./questions.js";
import { balanceInWords } from "./tables.js";
import { line, pots, result } from "./result.js";

const ONE_LINE = 1.4; // A long name in a pot shrinks rather than make the strip taller.
const LEGIBLE = 0.86;
const MOST_RULINGS = 3;
const MOST_OUTS = 14;
const WELCOMES = {
  none: ["Who won?", "Turn the hands face up around the board, and take one photo from above."],
  live: ["Deal when ready", "The camera follows the board, and names the winner when the hands are turned up."],
  recording: ["Waiting for a hand", "The winner is named when hands are turned up in the recording."],
  demo: ["Here comes a hand", "The winner is named when the hands are turned up."],
};
const DEEDS = { bet: "to act", discard: "to draw", offer: "to keep or refuse", "buy-up": "to choose up or down", show: "to show", place: "to place" };
const PANELS = { playing: inPlay, asking: questions, leading: result, final: result, void: noWinner };

/** `host` has what answers a question, and `player` what answers their own prompts. `more` goes underneath, and on a wide screen its `.spare` parts give way first. */
export function drawVerdict(state, { host, player, more } = {}) {
  const [panel, strip, split] = [byId("verdict"), byId("pots"), pots(state)];
  panel.dataset.status = strip.dataset.status = state.status;
  strip.style.setProperty("--across", split.length > 5 ? Math.ceil(split.length / 2) : split.length);
  strip.classList.toggle("many", split.length > 5);
  draw(strip, split);
  const next = afterClearing(state);
  draw(
    panel,
    rulings(state, host),
    prompts(state, (host ?? player)?.answer, player?.name),
    next && whoDeals(state, next, next.nth ? `Next: hand ${next.nth}` : "Next hand"),
    PANELS[state.status](state, host),
    state.next_deal && !state.ended && el("p.next-game.spare", { "data-key": "dealer" }, "Next hand: ", dealerLine(state.next_deal)),
    nextGame(state),
    reminders(state),
    more,
  );
  panel.classList.toggle("cleared", Boolean(next));
  panel.classList.toggle("only-now", !panel.querySelector(":scope > :not(.now)"));
  document.body.classList.toggle("with-pots", split.length > 0);
  document.body.classList.toggle("settled", ["final", "void"].includes(state.status));
  fitVerdict();
}

/** Nobody can scroll a TV. A long story drops what it can spare, then takes room from the felt, and only then shrinks. */
export function fitVerdict() {
  const panel = byId("verdict");
  const spares = [...panel.querySelectorAll(".spare")];
  for (const spare of spares) spare.hidden = false;
  const fits = (crowded, smallest) => {
    document.body.classList.toggle("crowded", crowded);
    measure([panel]);
    fit(all(byId("pots"), ".line"), 0.3, (row) => isTooWide(row) || row.clientHeight > ONE_LINE * parseFloat(getComputedStyle(row).fontSize));
    return fit([panel], smallest);
  };
  while (!fits(false, LEGIBLE)) {
    if (!spares.length) {
      fits(true);
      break;
    }
    spares.pop().hidden = true;
  }
  fitFelt(byId("felt"));
}

/** What a tournament's host has to see to. */
function reminders({ night }) {
  const running = night?.clock && !night.closed && !night.tournament.over;
  const reminder = (words, n) => words && el("p.alert", { "data-key": `reminder ${n}` }, icon("warning"), el("span", {}, words));
  return running && [balanceInWords(night), night.clock.colour_up.length > 0 && colourUp(night.clock)].map(reminder);
}

/** The newest tells what to do, until the hand has a result. */
function rulings(state, host) {
  const standing = [
    ...standingAlerts(state),
    ...state.rulings.map(({ rule, verdict, steps, done }) => ({ kind: rule, message: verdict, steps, done })),
  ].filter(({ done }) => !done).slice(-MOST_RULINGS);
  const settled = ["leading", "final"].includes(state.status);
  const insist = () => host.answer(state, "mishap", { step: state.step, kind: "misdeal", let_stand: true });
  return standing.map(({ kind, message, steps }, n) => {
    const current = n === standing.length - 1 && (!settled || kind === "pot-misawarded");
    return el(
      "div.alert",
      { "data-kind": kind, "data-key": `${kind} ${message}` },
      icon("warning"),
      el(
        "div",
        {},
        el("p", {}, el("b", {}, alertTitle(kind)), " ", message !== state.note && withCards(message, state)),
        current && steps.length > 0 && el("ol.steps", {}, steps.map((step) => el("li", {}, withCards(step, state)))),
        current && host && kind === "misdeal-too-late" && el("button.button", { onclick: insist() }, "Call the misdeal anyway"),
        host && n === standing.length - 1 && state.status !== "void" && el("button.button.slim", { onclick: host.answer(state, "dismiss", { step: state.step }) }, "Dismiss"),
      ),
    );
  });
}

function inPlay(state) {
  const say = (eyebrow, headline, ...lead) =>
    el("div.now", {}, el("p.eyebrow", {}, eyebrow), headline, lead.filter(Boolean).map((text) => el("p.lead", {}, text)));
  const plain = (text) => el("h2.headline", { classes: { long: text.length > 9 } }, text);
  if (stalled(state)) return say("No hand yet", plain("Waiting"), state.waiting);
  if (state.odds) return [say(capital(state.street), plain("All in")), odds(state)];
  const deal = !state.begun && state.on_night && state.deal;
  const street = state.bomb_pot ? `Bomb pot · ${state.street}` : capital(state.street);
  const bomb = state.bomb_pot && (state.mode === "cards" ? !state.board.length : !state.begun) && el("p.bomb-pot", {}, antes(state, state.deal));
  if (deal && (state.mode === "cards" || !state.turn)) return [bomb, whoDeals(state, deal, gameOf(state).title)];
  const dealing = deal && el("div.now.dealing", { "data-key": "dealing" }, el("h3", { "data-testid": "dealer" }, dealerLine(deal)), posts(state, deal));
  if (state.turn?.players.length === 1) return [bomb, say(street, whoseTurn(state), owed(state), state.note), dealing];
  if (state.turn) return [say(street, plain("Who opens?"), "The up cards decide.", state.note), dealing];
  if (state.street === "waiting") {
    const [headline, lead] = WELCOMES[cameraFollows(state) ? state.camera.kind : "none"];
    return say(gameOf(state).title, plain(headline), lead);
  }
  return [bomb, say(handTitle(state), plain(state.all_in ? "All in" : capital(state.street)), state.note || awaited(state))];
}

function whoseTurn({ turn: { kind, may_have_checked: unseen, players: [name] } }) {
  return el(
    "h2.banner",
    { "data-testid": "to-act" },
    el("span.names", { vars: { letters: name.length } }, named(name)),
    " ",
    el("span.verb", {}, DEEDS[kind], unseen && el("small", {}, ", or has checked")),
  );
}

function owed(state) {
  if (state.drawing) return `Drawing ${state.drawing}`;
  const { to_call: call, moves } = state.turn.options[state.turn.players[0]];
  return Number(call) > 0 && `${state.pot_about ? "About " : ""}${chips(state, call)} to ${moves.includes("bring-in") ? "bring it in" : "call"}`;
}

function awaited(state) {
  if (state.source !== "typed") return state.all_in ? "Turn the hands up." : "Hands appear when they are turned up.";
  const board = boardSlots(state).flat().some(isBlank);
  if (state.mode === "full" && board && isShowdown(state)) return "Waiting for the board.";
  return `Tap in ${board ? "the board and " : ""}the hands that are shown.`;
}

/** With several boards, each has its own line of chances and outs. */
function odds(state) {
  const rows = Object.entries(state.odds.hands).sort(([, a], [, b]) => b.equity - a.equity);
  const shared = gameOf(state).halves.length > 1 ? "splits" : "ties";
  const drawn = rows.length * state.boards.length < 6;
  const count = (outs) => outs.length > 0 && [`${outs.length} out${outs.length > 1 ? "s" : ""} `, outs.length <= MOST_OUTS && drawn && outs.map(miniCard)];
  const onBoard = ({ equity, outs }, n) => el("p.outs", {}, `${boardName(state, n)} ${percent(equity)}`, outs.length > 0 && ", ", count(outs));
  const row = ([name, { equity, tie, outs, boards }]) =>
    el(
      "li",
      { "data-key": name, vars: { share: equity } },
      line(name, !boards && tie >= 0.01 && `${shared} ${percent(tie)}`, percent(equity)),
      el("span.meter"),
      boards ? rows.length < 4 && boards.map(onBoard) : outs.length > 0 && el("p.outs", {}, count(outs)),
    );
  return el("div", {}, el("ol.odds", { "aria-label": "Odds" }, rows.map(row)), !state.odds.exact && el("p.hint", {}, "Estimated."));
}

function noWinner(state) {
  const fouled = state.alerts.some(({ kind }) => kind === "duplicate-card");
  return [
    el("p.eyebrow", {}, fouled ? "Duplicate card" : handTitle(state)),
    el("h2.headline.long", { classes: { bad: fouled } }, "No winner"),
    el("p.lead", {}, withCards(state.note, state)),
    fouled && el("p.hint", {}, "If one was misread, the host can tap it on the table and pick the right card."),
  ];
}

function nextGame(state) {
  const night = openNight(state);
  if (state.waiting && !stalled(state) && state.over) return el("p.next-game", {}, state.waiting);
  if (!night?.chooser) return null;
  const says = night.picked ? ` picked ${night.game.title}, ${night.game.limit}.` : " picks the next game.";
  return el("p.next-game", { "data-testid": "chooser" }, el("b", {}, named(night.chooser)), says);
}
