// What is being played, how it is tracked, and the changes to both.

import { send } from "../api.js";
import { ask } from "../ask.js";
import { byId, draw, el, icon } from "../dom.js";
import { state } from "../store.js";
import { named } from "../words.js";
import { button, change, checkbox, hint, openForm, openMenu, ROUTE, select, tick, wide } from "./forms.js";
import { gameOptions } from "./setup.js";
import { amountFields, cashFields, chipFields, prizeFields, together } from "./terms.js";
import { openSchedule } from "./tournament.js";
import { KINDS, LIMITS, MODE_HINTS, MODES } from "./words.js";

export function drawTonight({ night, waiting }) {
  const { game, chooser, picked, hands } = night;
  const day = new Date(`${night.date}T12:00`).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "long" });
  draw(
    byId("tonight"),
    el("h2", {}, KINDS[night.kind], el("small", {}, day)),
    el("p.lead", {}, game.name !== "ofc" && `${LIMITS[game.limit]} `, game.title),
    hint([game.stakes, MODES[night.mode], `${hands} hand${hands === 1 ? "" : "s"}`].filter(Boolean).join(" · ")),
    chooser && el("p", { "data-key": "chooser" }, named(chooser), picked ? " picked this round." : " picks the next round, or the game stays."),
    waiting && !night.tournament?.over && el("p.notice.plain", { "data-key": "waiting" }, waiting),
    el(
      "div.row.fill",
      {},
      el("a.button.primary", { id: "to-table", href: "/" }, night.in_hand ? "Back to the hand" : "Deal", icon("next")),
      button("", "Game", openGame),
      button("", "More", openMore),
    ),
  );
}

function openGame() {
  const { game: now, cash } = state.night;
  const [game, limit] = [select(gameOptions(), now.name), select(Object.entries(LIMITS), now.limit)];
  const doubled = checkbox(now.doubled);
  const higher = cash && tick("At double the usual limit", doubled);
  const isLimited = () => ["fixed-limit", "spread-limit"].includes(limit.value);
  limit.onchange = () => higher && (higher.hidden = !isLimited());
  limit.onchange();
  openForm("The game, from the next hand", [wide("Game", game), wide("Limit", limit), higher], "Play it", () =>
    send(ROUTE, { action: "pick", game: game.value, limit: limit.value, doubled: doubled.checked && isLimited() }),
  );
}

function openMore() {
  const { cash, tournament, kind, dealers_choice: choice } = state.night;
  openMenu("This night", null, [
    { label: "Change what is tracked", open: openMode },
    { label: `Turn dealer's choice ${choice ? "off" : "on"}`, send: (sendSeen) => sendSeen("terms", { dealers_choice: !choice }) },
    cash && { label: "Stakes and chips", open: () => openTerms("Stakes and chips", "cash", cashFields(cash), amountFields({ usual_buy_in: "Usual buy-in" }, cash), chipFields(cash)) },
    tournament && { label: "Blinds", open: openSchedule },
    tournament && { label: "Payouts and rebuys", open: () => openTerms("Payouts and rebuys", "tournament", prizeFields(tournament)) },
    kind === "friendly" ? { label: "End the night", send: (sendSeen) => sendSeen("close") } : { label: "Call the night off", look: ".danger", open: callOff },
  ]);
}

function openMode() {
  const { kind, mode: now } = state.night;
  const modes = Object.keys(MODES).filter((mode) => mode !== "full" || kind !== "friendly");
  const label = (mode) => el("span", {}, MODES[mode], mode === now && " (now)", el("small", {}, MODE_HINTS[mode]));
  openMenu("What is tracked", null, modes.map((mode) => ({ label: label(mode), send: (sendSeen) => sendSeen("mode", { mode }) })));
}

function openTerms(title, kind, ...parts) {
  const { nodes, read } = together(...parts);
  openForm(title, [kind === "cash" && hint("Change the stakes only if the whole table agrees."), nodes], "Save", (sendSeen) =>
    sendSeen("terms", { [kind]: read() }),
  );
}

async function callOff() {
  const seen = state;
  byId("night-sheet").close();
  const text = "Nobody wins or loses, and the season does not count it. You can undo this until the next night starts.";
  if (await ask("Call the night off?", text, "Call it off")) await change("close", { call_off: true }, seen);
}
