// Wires the page together.

import { act } from "./api.js";
import { byId, singleTap } from "./dom.js";
import { drawFelt } from "./felt.js";
import { drawFrame } from "./frame.js";
import { openGames } from "./game-sheet.js";
import { openMoney } from "./money-sheet.js";
import { choosePhoto } from "./photo.js";
import { openSeat } from "./seat-sheet.js";
import { start } from "./shell.js";
import { state, watch } from "./store.js";
import { complain } from "./toast.js";
import { drawVerdict, fitVerdict } from "./verdict.js";

watch(drawFrame);
watch(drawFelt);
watch(drawVerdict);
new ResizeObserver(() => requestAnimationFrame(fitVerdict)).observe(byId("felt"));

byId("game").onclick = openGames;
byId("money").onclick = openMoney;
byId("photo").onclick = choosePhoto;
byId("add").onclick = () => openSeat();
byId("undo").onclick = singleTap(() => act(state, "undo", { version: state.version }).catch(complain));
byId("next").onclick = singleTap(() => act(state, "next").catch(complain));

start();
