// Amounts in different currencies are never added up, so each has a tab.

import { byId, draw, el } from "../dom.js";

export function currencyTabs({ currency, currencies }, link) {
  const tab = (each) => el("a", { href: link(each), "aria-current": each === currency && "page" }, each ? ["In ", el("bdi", {}, each)] : "No sign");
  byId("currencies").hidden = currencies.length < 2;
  draw(byId("currencies"), currencies.map(tab));
}
