// A question with one way to say yes.

import { byId, draw } from "./dom.js";
import { sheet } from "./sheet.js";

export function ask(title, text, yes) {
  const { dialog, open } = sheet("ask");
  draw(byId("ask-title"), title);
  draw(byId("ask-text"), text);
  draw(byId("ask-yes"), yes);
  dialog.returnValue = "";
  byId("ask-yes").onclick = () => dialog.close("yes");
  open();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}
