// What the history, the season and the rules share: money, dates, sentences and downloads.

import { signed as withSign, written } from "./amounts.js";
import { signIn } from "./api.js";
import { withCards } from "./cards.js";
import { el } from "./dom.js";
import { clearToast, complain, showBusy } from "./toast.js";
import { named } from "./words.js";

export const money = written;

export function signed(text, sign) {
  const [up, down] = [Number(text) > 0, Number(text) < 0];
  return el("span.unbroken", { dir: "ltr", classes: { up, down } }, withSign(text, sign));
}

export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** An imported total may have only a year, or a month. */
export function day(date) {
  const [year, month, number] = date.split("-").map(Number);
  if (!month) return date;
  return new Date(year, month - 1, number ?? 1).toLocaleDateString([], { year: "numeric", month: "short", day: number && "numeric" });
}

export const time = (at, options = { timeStyle: "short" }) => el("time", { datetime: at }, new Date(at).toLocaleString([], options));

/** With its names kept from reordering the words around them, and its cards drawn. */
export function sentence(text, names, cards = []) {
  const longestFirst = [...names].sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\p{L}\p{N} ]/gu, (char) => `\\u{${char.codePointAt(0).toString(16)}}`));
  const parts = names.length ? text.split(new RegExp(`(^|[^\\p{L}\\p{N}])(${longestFirst.join("|")})(?![\\p{L}\\p{N}])`, "u")) : [text];
  return parts.map((part, n) => (n % 3 === 2 ? named(part) : withCards(part, { boards: [], hands: {} }, cards)));
}

/** `columns` are headings, of which all but the first are over amounts. */
export function amountsTable(label, columns, rows) {
  const line = ([first, ...amounts]) => el("tr", {}, el("th", { scope: "row" }, first), amounts.map((amount) => el("td.amount", {}, amount)));
  const headings = columns.map((heading, n) => el("th", { scope: "col", classes: { amount: n > 0 } }, heading));
  return el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows.map(line)));
}

/** By script and not by link, so that a refusal is shown as words. Gives the answer's headers, if it went through. */
export async function download(url) {
  showBusy("Preparing the file…");
  try {
    const response = await fetch(url).catch(() => Promise.reject(new Error("tableside did not answer. Check the Wi-Fi.")));
    if (response.status === 401) {
      clearToast();
      return (await signIn()) ? download(url) : null;
    }
    if (!response.ok) throw new Error((await response.json()).error);
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: response.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    clearToast();
    return response.headers;
  } catch (error) {
    complain(error);
    return null;
  }
}

/** `take` gets each file that is chosen after a tap on `button`, even the same one again. */
export function onFile(button, input, take) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  };
}
