// Chips, drawn in the colours that the host has named them for.

import { el } from "../dom.js";
import { has } from "../store.js";

const SHADES = {
  white: "#f3efe4",
  red: "#d2323c",
  blue: "#2b6fd6",
  green: "#1c9a57",
  black: "#17191c",
  purple: "#7d4bc4",
  yellow: "#f2cf3a",
  orange: "#ee8a25",
  pink: "#ef8fb6",
  brown: "#86562f",
};

export function chipDisc(colour) {
  const name = colour.toLowerCase().replaceAll(" ", "");
  const shade = has(SHADES, name) ? SHADES[name] : /^[a-z]+$/.test(name) && CSS.supports("color", name) ? name : "grey";
  return el("span.disc", { vars: { shade, edge: name === "white" ? "#39506e" : "#fff" } });
}

/** The largest first, as they are counted out. Each is named too, for those who cannot tell the colours apart. */
export function chipCounts(counts, night) {
  const colours = night ? [...night.chips].sort((a, b) => b.value - a.value).map(({ colour }) => colour) : Object.keys(counts);
  const count = (colour) => el("span.count", {}, chipDisc(colour), el("b", {}, counts[colour]), " ", el("bdi", {}, colour), " ");
  return el("span.counts", {}, colours.filter((colour) => has(counts, colour)).map(count));
}
