// The seats, the board and the burn spot, dragged on the picture.

import { get, send } from "../api.js";
import { byId, draw, el } from "../dom.js";
import { notice } from "../shell.js";
import { state } from "../store.js";
import { complain } from "../toast.js";
import { BOARD, BURN, between, clamped, round } from "./layout.js";

const [FEWEST, USUAL, MOST] = [2, 6, 10];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHIFTED = "The camera has moved, and the marks here have been moved to match. Look them over, and save.";
const LOST = "The picture is not the one that was marked. Aim the camera, put the marks right, and save.";

let marks = null; // Each mark is { at }, and a seat also has its number and name.
let edited = false;
let dragged = false; // Until then, a change in the number of seats spaces them all anew.
let loadedFor = null;
let editedFrom = null;

const tonight = () => (state.night && !state.night.closed ? state.night.players.filter(({ table }) => table === "big") : []);
const label = ({ number }) => `Seat ${number + 1}`;

/** What is being edited is never replaced. */
export function showMarks({ run, calibration: { marks_version: version, bumped } }) {
  if (loadedFor !== (loadedFor = `${run} ${version} ${bumped}`) && !edited) load().catch(complain);
  if (marks) show();
}

async function load() {
  const { seats, board, burn, shifted, version } = await get("/api/camera/marks");
  if (edited) return;
  editedFrom = version;
  const needed = Math.max(FEWEST, ...tonight().map(({ seat }) => seat + 1));
  const fresh = () => round(tonight().length ? needed : USUAL).map((at, number) => ({ number, name: "", at }));
  dragged = seats.length >= FEWEST;
  marks = {
    seats: dragged ? seats.map((seat) => ({ ...seat, name: seat.name === label(seat) ? "" : seat.name })) : fresh(),
    board: { at: board ?? BOARD },
    burn: Array.isArray(burn) ? { at: burn } : null,
    anywhere: burn === "anywhere",
    shifted,
  };
  show();
}

function show() {
  const { seats, board, burn } = marks;
  const { marked, bumped, unmarked } = state.calibration;
  const nameOf = (seat) => (tonight().length ? tonight().find((player) => player.seat === seat.number)?.name : seat.name);
  draw(
    byId("marks"),
    seats.map((seat) => handle(seat, label(seat), `${seat.number + 1}`, nameOf(seat))),
    handle(board, "Board", "Board"),
    burn && handle(burn, "Burn spot", "Burn"),
  );
  draw(byId("names"), seats.map(nameField));
  for (const [n, input] of byId("names").querySelectorAll("input").entries()) {
    if (input.value !== seats[n].name) input.value = seats[n].name;
  }
  draw(byId("seat-count"), `${seats.length} seats`);
  byId("fewer").disabled = seats.length <= FEWEST;
  byId("more").disabled = seats.length >= MOST;
  byId("has-burn").checked = Boolean(burn);
  byId("burn-anywhere").checked = marks.anywhere;
  const without = tonight().filter(({ name }) => unmarked.includes(name));
  draw(
    byId("marks-warnings"),
    bumped && notice("warn", "warning", marks.shifted ? SHIFTED : LOST),
    without.length > 0 &&
      notice(
        "warn",
        "warning",
        "No mark for ",
        without.map(({ name, seat }, n) => [n ? ", " : "", el("bdi", {}, name), ` in seat ${seat + 1}`]),
        ". Until every player has one, the camera asks whose hand is whose.",
      ),
  );
  draw(byId("marks-note"), edited || !marked || bumped ? "Not saved yet." : state.temporary ? "In use until tableside stops. With a recording, only --data keeps them." : "Saved.");
}

function handle(mark, title, text, name) {
  const [x, y] = mark.at;
  const onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    move(mark, mark.at.map((side, n) => side + arrow[n] * (event.shiftKey ? 0.05 : 0.01)));
  };
  return el(
    "button.mark",
    {
      "data-key": title,
      classes: { place: !("number" in mark), low: y > 0.6 },
      vars: { x, y },
      onkeydown,
    },
    el("b", { "aria-hidden": "true" }, text),
    el("span.unseen", {}, `${title}: ${Math.round(x * 100)}% across, ${Math.round(y * 100)}% down`),
    name && el("small", { dir: "auto" }, name),
  );
}

function nameField(seat) {
  const oninput = ({ target }) => edit(() => (seat.name = target.value));
  const input = el("input", { maxlength: byId("names").dataset.longest, dir: "auto", autocomplete: "off", oninput });
  return el("label.field", { "data-key": label(seat) }, el("span", {}, label(seat)), input);
}

function edit(change) {
  change();
  edited = true;
  draw(byId("marks-error"));
  show();
}

function move(mark, to) {
  dragged ||= "number" in mark;
  edit(() => (mark.at = clamped(to)));
}

function space() {
  round(marks.seats.length).forEach((at, n) => (marks.seats[n].at = at));
  dragged = false;
}

function addSeat() {
  const { seats, board } = marks;
  const gap = seats.findIndex(({ number }, n) => number !== n);
  const number = gap < 0 ? seats.length : gap;
  seats.splice(number, 0, { number, name: "", at: between(seats.slice(number - 1)[0].at, seats[number % seats.length].at, board.at) });
  if (!dragged) space();
}

function dropSeat() {
  marks.seats.pop();
  if (!dragged) space();
}

function turn() {
  marks.seats.map(({ at }) => at).forEach((at, n) => (marks.seats.slice(n - 1)[0].at = at));
}

async function save() {
  const body = JSON.stringify(marks);
  try {
    const burn = marks.anywhere ? "anywhere" : (marks.burn?.at ?? null);
    const saved = await send("/api/camera/marks", { seats: marks.seats, board: marks.board.at, burn, version: editedFrom });
    editedFrom = saved.calibration.marks_version;
    edited = body !== JSON.stringify(marks);
    dragged = true;
    show();
  } catch (error) {
    draw(byId("marks-error"), error.message);
    if (editedFrom === state.calibration.marks_version) return;
    edited = false;
    load().catch(complain);
  }
}

byId("marks").onpointerdown = (down) => {
  const node = down.target.closest(".mark");
  if (!node || down.button) return;
  const mark = [...marks.seats, marks.board, marks.burn][[...node.parentNode.children].indexOf(node)];
  const [from, { width, height }] = [mark.at, byId("live").getBoundingClientRect()];
  node.setPointerCapture(down.pointerId);
  node.onpointermove = ({ clientX, clientY }) =>
    move(mark, [from[0] + (clientX - down.clientX) / width, from[1] + (clientY - down.clientY) / height]);
  node.onlostpointercapture = () => (node.onpointermove = null);
};

for (const [id, change] of Object.entries({ more: addSeat, fewer: dropSeat, even: space, turn })) {
  byId(id).onclick = () => edit(change);
}
byId("has-burn").onchange = ({ target: { checked } }) => edit(() => Object.assign(marks, { burn: checked ? { at: BURN } : null, anywhere: false }));
byId("burn-anywhere").onchange = ({ target: { checked } }) => edit(() => Object.assign(marks, { burn: null, anywhere: checked }));
byId("save").onclick = save;
