// The Camera page's panel that learns this table's chips.

import { get, send } from "../api.js";
import { busy, slowly } from "../camera/busy.js";
import { byId, draw, el } from "../dom.js";
import { notice } from "../shell.js";
import { watch, who } from "../store.js";
import { chipDisc } from "../table/chips.js";
import { complain } from "../toast.js";

const PATH = "/api/chips";
const NO_NIGHT = "Start a night first: it has the chips' colours and values.";

let asked = null;

watch(({ night }) => {
  const colours = who.host ? JSON.stringify(night?.chips ?? []) : null;
  if (colours !== asked && colours) get(PATH).then(show, complain);
  asked = colours;
});

function show({ colours, learnt, alike, pictures }) {
  const lay = `Lay one chip of each colour in a row, apart and in order of value: ${colours.join(", ")}. Clear other loose chips away.`;
  const shown = new Map(Object.entries(pictures));
  const chip = (name) => el("li", {}, shown.has(name) ? el("img", { src: shown.get(name), alt: "" }) : chipDisc(name), el("bdi", {}, name));
  const warning = ([one, other]) =>
    notice("warn", "warning", `The camera cannot tell ${one} from ${other}, so it will ask about bets with either. Try whiter light, or play without one of them.`);
  const button = (look, text, onclick) => el(`button.button${look}`, { "data-key": text, onclick }, text);
  draw(byId("chips-help"), colours.length ? lay : NO_NIGHT);
  draw(
    byId("chips-found"),
    learnt && [el("ul.chip-set", {}, colours.map(chip)), alike.length ? alike.map(warning) : notice("plain", "check", "Learnt. The camera can tell every colour apart.")],
  );
  draw(
    byId("chips-buttons"),
    colours.length > 0 && button("", learnt ? "Learn them again" : "Learn the chips", () => busy("Looking at the chips…", async () => show(await slowly(`${PATH}/learn`)))),
    learnt && button("", "Forget them", () => send(`${PATH}/forget`).then(show, complain)),
  );
}
