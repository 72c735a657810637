// A picture that is laid out from the top down. The browser draws it, so names appear in any script that it has.

import { el } from "../dom.js";

const WIDTH = 1080;
const MARGIN = 72;
const INKS = { s: "#14171c", c: "#0a5136", h: "#c40f2e", d: "#cc4205", k: "#5b2ea6" };
export const COLOURS = { text: "#f4f1e8", soft: "#b9c9c1", gold: "#f6c862", up: "#7fe3ab", down: "#ff9d92" };

/** So that a right-to-left name does not reorder the words around it. */
export const isolated = (name) => `\u2068${name}\u2069`;

export class Picture {
  constructor() {
    this.canvas = el("canvas", { width: WIDTH });
    this.pen = this.canvas.getContext("2d");
    this.y = MARGIN;
    this.strokes = []; // They wait until the height is known.
  }

  gap(height) {
    this.y += height;
  }

  heading(text) {
    this.gap(36);
    const { y } = this;
    this.strokes.push(() => this.box(MARGIN, y, WIDTH - 2 * MARGIN, 2, "#ffffff26"));
    this.gap(28);
    this.text(text.toUpperCase(), { size: 30, colour: COLOURS.gold, bold: true });
  }

  /** Wrapped at its spaces. */
  text(text, { size = 42, ...style } = {}) {
    this.setFont({ size, ...style });
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines[lines.length - 1]} ${word}`;
      if (lines.length && this.pen.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const line of lines) this.row(line, "", { size, ...style });
  }

  /** Words on the left, which are squeezed to leave room for an amount on the right. */
  row(left, right, { size = 46, ...style } = {}, rightColour = COLOURS.text) {
    const y = this.y + 0.7 * size;
    this.setFont({ size, bold: true });
    const room = WIDTH - 2 * MARGIN - (right ? this.pen.measureText(right).width + size : 0);
    this.strokes.push(() => {
      this.write(left, MARGIN, y, { size, ...style }, room);
      this.write(right, WIDTH - MARGIN, y, { size, bold: true, colour: rightColour, align: "right" });
    });
    this.gap(1.4 * size);
  }

  /** On their own, or to the right of a `label`. */
  cards(codes, label = "", style = {}) {
    const room = WIDTH - 2 * MARGIN - (label ? 300 : 0);
    const step = Math.min(label ? 98 : 124, room / codes.length);
    const [width, height, y] = [0.92 * step, 1.28 * step, this.y + 10];
    const left = label ? WIDTH - MARGIN - step * codes.length + (step - width) : MARGIN;
    this.strokes.push(() => {
      this.write(label, MARGIN, y + height / 2, { size: 46, ...style }, Math.max(1, left - MARGIN - 20));
      codes.forEach((code, n) => this.card(code, left + n * step, y, width, height));
    });
    this.gap(height + 20);
  }

  finish() {
    this.gap(30);
    this.row("tableside", "", { size: 28, colour: COLOURS.soft });
    this.canvas.height = Math.ceil(this.y + MARGIN / 2);
    this.box(0, 0, WIDTH, this.canvas.height, "#0d3325");
    for (const stroke of this.strokes) stroke();
    return this.canvas;
  }

  setFont({ size, bold }) {
    this.pen.font = `${bold ? 700 : 400} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  }

  write(text, x, y, { colour = COLOURS.text, align = "left", ...font }, most = WIDTH) {
    this.setFont(font);
    Object.assign(this.pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    this.pen.fillText(text, x, y, most);
  }

  box(x, y, width, height, colour) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
  }

  card([rank, suit], x, y, width, height) {
    const round = width / 9;
    Object.assign(this.pen, { strokeStyle: "#fbf8f0", lineJoin: "round", lineWidth: 2 * round });
    this.pen.strokeRect(x + round, y + round, width - 2 * round, height - 2 * round);
    this.box(x + round, y + round, width - 2 * round, height - 2 * round, "#fbf8f0");
    const style = { colour: INKS[suit], align: "center", size: 0.62 * width };
    this.write(suit === "k" ? "Jk" : rank.replace("T", "10"), x + width / 2, y + 0.3 * height, { ...style, bold: true });
    // The selector after each sign stops a phone from drawing it as an emoji.
    this.write(`${"♠♣♥♦★"["schdk".indexOf(suit)]}\ufe0e`, x + width / 2, y + 0.72 * height, style);
  }
}
