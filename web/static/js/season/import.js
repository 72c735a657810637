// Importing a spreadsheet: how it was read, any questions that it raises, and then all of it at once.

import { upload } from "../api.js";
import { byId, draw, el, singleTap } from "../dom.js";
import { amountsTable, counted, day, money, onFile, signed } from "../records.js";
import { sheet } from "../sheet.js";
import { named } from "../words.js";
import { cells, picker } from "./cells.js";

const UNITS = { cents: "20.00, in cents", whole: "2,000.00" };
const ORDERS = { day: "1 February", month: "January 2" };

export function wireImport(loadYear) {
  onFile(byId("import"), byId("import-file"), (file) => importing(file, loadYear));
}

const field = (label, control) => el("label.field.wide", { "data-key": label }, el("span", {}, label), control);

async function importing(file, loadYear) {
  const { dialog, open, say, submit } = sheet("preview");
  const form = dialog.querySelector("form");
  const go = byId("preview-go");
  let answers = {};
  let read = {}; // The last preview or question.
  let sent = 0; // An answer that is overtaken is dropped.
  let isCurrent = false; // Whether `read` is a preview of what these answers would import.

  const post = (more) => upload(`/api/season/import?${new URLSearchParams({ name: file.name, utc_offset: -new Date().getTimezoneOffset(), ...answers, ...more })}`, file);

  function typed(key, value, attributes) {
    const oninput = ({ target }) => {
      answers[key] = target.value;
      outOfDate();
    };
    return el("input", { name: key, "data-key": key, value: answers[key] ?? value, dir: "auto", oninput, ...attributes });
  }

  function outOfDate() {
    sent += 1;
    isCurrent = go.hidden = false;
    draw(go, "Preview");
  }

  function pick(more) {
    const isOldHeading = ([key, value]) => key.startsWith("line") && value === "headings" && Object.values(more).includes(value);
    const kept = "sheet" in more ? [] : Object.entries(answers).filter((each) => !isOldHeading(each));
    answers = { ...Object.fromEntries(kept), ...more };
    return look();
  }

  function question({ message, question: kind, choices, cell }) {
    const choice = ({ text, answer }) => el("button.button", { "data-key": text, onclick: singleTap(() => pick(answer)) }, el("bdi", {}, text));
    return [
      el("p.caution", { role: "alert" }, message),
      kind === "year" && field("Year", typed("year", "", { inputmode: "numeric", maxlength: 4 })),
      cell && field("Read it as", typed(`retype:${cell}`, cell)),
      choices.length > 0 && el("div.row", {}, choices.map(choice)),
    ];
  }

  function options({ sheet: name, sheets = [], unit, currency, question: kind }) {
    return [
      sheets.length > 1 && field("Sheet", picker("sheet", Object.fromEntries(sheets.map((each) => [each, each])), name, pick)),
      unit && field("2000 is", picker("unit", UNITS, unit, pick)),
      answers.first && field("1/2 is", picker("first", ORDERS, answers.first, pick)),
      "year" in answers && kind !== "year" && field("Year", typed("year", "", { "data-key": answers.year, inputmode: "numeric", maxlength: 4 })),
      (currency ?? answers.currency) !== undefined && field("Currency", typed("currency", currency, { "data-key": currency, maxlength: 3 })),
    ];
  }

  async function look() {
    outOfDate();
    const mine = sent;
    const answer = await post().catch((error) => error);
    if (answer.cancelled || mine !== sent) return;
    read = answer;
    isCurrent = !(read instanceof Error);
    draw(byId("preview-question"), read.question && question(read));
    draw(byId("preview-options"), options(read));
    draw(byId("preview-grid"), cells(read, pick));
    draw(byId("preview-body"), isCurrent && body(read));
    if (isCurrent) draw(go, `Import ${counted(read.results, "result")}`);
    go.hidden = isCurrent ? !read.results : !form.querySelector("input");
    open();
    say(read.question ? "" : (read.message ?? ""));
    byId("preview-question").querySelector("input")?.focus();
    dialog.querySelector(".asked")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  async function save() {
    const { step, from, to, currency } = read;
    try {
      await post({ step });
    } catch (error) {
      outOfDate();
      throw error;
    }
    await loadYear(from.slice(0, 4) === to.slice(0, 4) ? to.slice(0, 4) : null, currency);
  }

  for (const part of ["question", "options", "grid"]) byId(`preview-${part}`).replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isCurrent) submit(save);
    else look();
  };
  await look();
}

function body({ layout, results, already_in: already, from, to, sum, players, warnings, notes, currency: sign }) {
  const row = ({ name, new: isNew, added, all_time: total }) => [[named(name), isNew && [" ", el("span.tag", {}, "New")]], signed(added, sign), money(total, sign)];
  return [
    el("p", {}, `Read as ${layout}`, results > 0 && (from === to ? `, for ${day(from)}` : `, from ${day(from)} to ${day(to)}`), "."),
    already > 0 && el("p.caution", {}, results ? `Left out, as on the board already: ${counted(already, "result")}.` : "Everything in it is on the board already."),
    warnings.map((warning) => el("p.caution", {}, warning)),
    warnings.length > 0 && el("p.hint", {}, "To replace an earlier import, undo it first."),
    results > 0 && amountsTable("What is added", ["Player", "Adds", "All time"], players.map(row)),
    Number(sum) !== 0 && el("p.hint", {}, "Wins and losses do not cancel: they add up to ", signed(sum, sign), "."),
    notes.map((note) => el("p.hint", {}, note)),
  ];
}
