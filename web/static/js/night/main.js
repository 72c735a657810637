// The night's page.

import { byId } from "../dom.js";
import { start } from "../shell.js";
import { giveVoice } from "../sound/announcer.js";
import { watch } from "../store.js";
import { watchClock } from "./clock.js";
import { drawLedger, drawSettlement } from "./ledger.js";
import { drawPlayers } from "./players.js";
import { drawRecord } from "./record.js";
import { drawReplies } from "./replies.js";
import { showSetup } from "./setup.js";
import { drawTonight } from "./tonight.js";
import { drawClock } from "./tournament.js";

watch((state) => {
  const open = Boolean(state.night) && !state.night.closed;
  showSetup(!open);
  byId("night").hidden = !state.night;
  byId("night").classList.toggle("closed", !open);
  for (const id of ["tonight", "players", "replies"]) byId(id).hidden = !open;
  if (state.night) for (const part of [drawSettlement, drawLedger, drawRecord]) part(state);
  if (open) for (const part of [drawTonight, drawPlayers, drawReplies]) part(state);
});
watchClock(drawClock);
giveVoice("host");
start();
