// A finished game, to be stepped through or replayed.
import { h } from "./dom.js";
import { drawWords, makeTable } from "./table.js";

const TURN_MS = 1500;

export function render({ model, el }) {
  const table = makeTable();
  const words = h("div.turn", { "aria-live": "polite" });
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Turn",
    oninput: () => go(+slider.value),
  });
  const ticks = h("div.ticks");
  const count = h("span.muted");
  const press = (label, onclick, repeats = true) =>
    h("button.button", { type: "button", onclick, "data-repeats": repeats }, label);
  const auto = press("Replay", () => (timer ? go(at) : replay()), false);
  const nextLie = press("Next lie", () => go(lies().find((turn) => turn > at) ?? lies()[0]));
  const controls = h(
    "div.turns",
    {},
    h("div.row", {}, h("div.track", {}, slider, ticks), count),
    h(
      "div.row",
      {},
      press("Back", () => go(at - 1)),
      press("Next", () => go(at + 1)),
      auto,
      nextLie,
    ),
  );
  el.append(h("div.board", {}, table.element, controls, words));

  let at = null;
  let timer = null;
  const scenes = () => model.get("play").scenes;
  const lies = () => scenes().flatMap(({ marks }, turn) => (marks.some(isLie) ? [turn] : []));

  function stop() {
    clearInterval(timer);
    timer = null;
    auto.textContent = "Replay";
  }

  function go(turn) {
    stop();
    show(turn);
  }

  function replay() {
    show(at < scenes().length - 1 ? at + 1 : 0);
    auto.textContent = "Stop";
    timer = setInterval(() => (at < scenes().length - 1 ? show(at + 1) : stop()), TURN_MS);
  }

  function show(turn) {
    const before = at;
    slider.value = at = Math.max(0, Math.min(turn, scenes().length - 1));
    count.textContent = `${at + 1} of ${scenes().length}`;
    const scene = scenes()[at];
    table.show(scene, model.get("play").names, at - 1 === before);
    words.replaceChildren(...(scene ? [drawWords(scene)] : []));
  }

  function load() {
    const last = scenes().length - 1;
    slider.max = last;
    controls.hidden = last < 1;
    nextLie.hidden = !lies().length;
    ticks.replaceChildren(...lies().map((turn) => h("i", { style: `left: ${(100 * turn) / last}%` })));
    at = null;
    go(model.get("play").at);
  }

  model.on("change:play", load);
  load();
  return stop;
}

const isLie = (mark) => mark === "lie" || mark === "deception";
