// A sweep's cells as buttons: a grid, a curve with its band, or points. Arrow keys move between them.
import { explained, h } from "./dom.js";

const MOST_TICKS = 11;
const MOST_LABELLED = 12; // columns or rows of a grid whose cells still have room for a number
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function render({ model, el }) {
  const spots = () => [...el.querySelectorAll(".spot")];
  function draw() {
    const focused = spots().indexOf(document.activeElement); // a running sweep is drawn again as it fills
    el.replaceChildren(drawDiagram(model.get("content"), (spot) => model.send({ spot })));
    if (!spots()[focused]) return;
    spots().forEach((spot, number) => (spot.tabIndex = number === focused ? 0 : -1));
    spots()[focused].focus();
  }
  model.on("change:content", draw);
  draw();
  // A sweep may be opened from far down the list, which on a phone is below the diagram.
  requestAnimationFrame(() => {
    const card = el.closest(".card");
    if (card?.getBoundingClientRect().top < -200) card.scrollIntoView();
  });
}

const cssLength = (part) => `${100 * part}%`;

// A scale puts a value at a place from 0 to 1, and has ticks: each a place and its label.
function banded({ levels }) {
  const places = new Map(levels.map(([value], number) => [value, (number + 0.5) / levels.length]));
  const every = levels.every(([value]) => typeof value === "string") ? 1 : Math.ceil(levels.length / MOST_TICKS);
  const ticks = levels.filter((_, number) => number % every === 0).map(([value, label]) => [places.get(value), label]);
  return { at: (value) => places.get(value), ticks, band: 1 / levels.length };
}

function linear(low, high, write) {
  const at = (value) => 0.04 + (0.92 * (value - low)) / (high - low || 1);
  return { at, ticks: roundValues(low, high).map((value) => [at(value), write(value)]) };
}

function roundValues(low, high) {
  if (high <= low) return [low];
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, number) => (first + number) * step);
}

const short = (value) => String(+value.toPrecision(4));

function along(axis, kind) {
  if (kind === "grid" || !axis.is_numeric) return banded(axis);
  const scale = linear(axis.levels[0][0], axis.levels.at(-1)[0], short);
  const own = axis.levels.map(([value, label]) => [scale.at(value), label]);
  const fits = own.every(([place], number) => !number || place - own[number - 1][0] > 0.07);
  return fits ? { ...scale, ticks: own } : scale;
}

function drawDiagram({ kind, x, y, title, colour, is_share: isShare, spots }, pick) {
  const numbers = spots.flatMap((spot) => (y ? [spot.mean] : [spot.mean, spot.low, spot.high])).filter((n) => n !== null);
  const [low, high] = isShare || !numbers.length ? [0, 1] : [Math.min(...numbers), Math.max(...numbers)];
  const write = isShare ? (share) => `${Math.round(100 * share)}%` : short;
  const across = along(x, kind);
  const up = y ? along(y, kind) : linear(low, high, write);
  const places = spots.map((spot) => [across.at(spot.x), up.at(y ? spot.y : (spot.mean ?? low))]);
  const isLabelled = kind === "grid" && Math.max(x.levels.length, y.levels.length) <= MOST_LABELLED;

  const buttons = spots.map((spot, number) => {
    const depth = y ? (spot.mean - low) / (high - low || 1) : 0.7;
    const attributes = { type: "button", tabindex: number ? -1 : 0, "aria-label": spot.tip, "data-tip": spot.tip };
    const button = h("button.spot", { ...attributes, onclick: () => pick(number) }, isLabelled && spot.label);
    Object.assign(button.style, { left: cssLength(places[number][0]), bottom: cssLength(places[number][1]) });
    if (kind === "grid") Object.assign(button.style, { width: cssLength(across.band), height: cssLength(up.band) });
    if (spot.mean === null) button.classList.add("empty");
    else Object.assign(button.style, shade(colour, depth));
    return button;
  });

  function move(event) {
    const from = buttons.indexOf(event.target);
    if (!(event.key in ARROWS) || from < 0) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const to = nearest(places, from, y ? [dx, dy] : [dx + dy, 0], y ? 3 : 0);
    buttons[from].tabIndex = -1;
    buttons[to].tabIndex = 0;
    buttons[to].focus();
  }

  const rules = kind === "grid" ? [] : up.ticks.map(([place]) => h("i.rule", { style: `bottom: ${cssLength(place)}` }));
  const curve = kind === "curve" && drawCurve(spots, across, up, x.is_numeric, colour);
  const ticks = (name, { ticks }, side) =>
    h(`div.${name}`, { "aria-hidden": "true" }, ticks.map(([at, label]) => h("span", { style: `${side}: ${cssLength(at)}` }, label)));
  const ramp = [0, 0.35, 0.7, 1].map((depth) => shade(colour, depth).backgroundColor).join();
  const widest = Math.max(...up.ticks.map(([, label]) => label.length));
  return h(
    `div.diagram.${kind}`,
    { style: `--labels: ${Math.min(widest, 16) + 1}ch; --columns: ${x.levels.length}; --room: ${cssLength(1 / across.ticks.length)}` },
    h("b.up-name", {}, h("span", explained(y?.help), y ? y.name : title)),
    ticks("up-ticks", up, "bottom"),
    h("div.plot", { role: "group", "aria-label": `Cells: ${title}`, onkeydown: move }, rules, curve, buttons),
    ticks("across-ticks", across, "left"),
    h("b.across-name", {}, h("span", explained(x.help), x.name)),
    y && h("div.ramp", {}, write(low), h("i", { style: `background: linear-gradient(90deg, ${ramp})` }), write(high)),
  );
}

/** From pale, through the measure's colour, to dark, as in the sweep's figures. */
function shade(colour, depth) {
  const own = [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  const [from, to, part] =
    depth < 0.7 ? [[246, 245, 241], own, depth / 0.7] : [own, own.map((level) => 0.45 * level), (depth - 0.7) / 0.3];
  const [red, green, blue] = from.map((level, number) => Math.round(level + part * (to[number] - level)));
  const isDark = 0.299 * red + 0.587 * green + 0.114 * blue < 125;
  return { backgroundColor: `rgb(${red} ${green} ${blue})`, color: isDark ? "#fff" : "#111" };
}

/** The nearest place in a direction, or the same if there is none. Straying aside costs `detour` times as much. */
function nearest(places, from, [dx, dy], detour) {
  const costs = places.map(([x, y]) => {
    const [right, above] = [x - places[from][0], y - places[from][1]];
    const ahead = right * dx + above * dy;
    return ahead > 1e-9 ? ahead + detour * Math.abs(right * dy + above * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}

function drawCurve(spots, across, up, isJoined, colour) {
  const make = (name, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const known = spots.filter((spot) => spot.mean !== null).sort((a, b) => across.at(a.x) - across.at(b.x));
  const points = (some, end) => some.map((spot) => `${across.at(spot.x)},${1 - up.at(spot[end] ?? spot.mean)}`);
  const line = (drawn) => make("polyline", { points: drawn.join(" ") });
  const picture = make("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true", color: colour });
  if (isJoined) {
    const band = make("polygon", { points: [...points(known, "low"), ...points(known, "high").reverse()].join(" ") });
    picture.append(band, line(points(known, "mean")));
  } else {
    picture.append(...known.map((spot) => line([...points([spot], "low"), ...points([spot], "high")])));
  }
  return picture;
}
