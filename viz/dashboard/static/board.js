// A finished game, to be stepped through or replayed. A scene that holds a round of its own can be opened.
import { h } from "./dom.js";
import { makePointing } from "./pointing.js";
import { recall, store } from "./storage.js";
import { drawWords, isStill, makeTable } from "./table.js";

const TURN_MS = 1500;
const PLAIN_MOVE_MS = 700; // among challenges

export function render({ model, el }) {
  const table = makeTable();
  const pointing = makePointing(table.element, () => play().players);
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
  const auto = press("Replay", () => (timer ? go(at) : replay(at < scenes().length - 1 ? at + 1 : 0)), false);
  const nextLie = press("Next lie", () => go(turnsWith(hasLie).find((turn) => turn > at) ?? turnsWith(hasLie)[0]));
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
  const wayBack = h("button.link", { type: "button", onclick: close }, "‹ Back to the board");
  const within = h("div.within", {}, wayBack, h("div"));
  const challenges = h("div.challenges");
  const onkeydown = (event) => event.key === "Escape" && opened !== null && (event.stopPropagation(), close());
  const board = h("div.board", { onkeydown }, within, pointing.element, controls, challenges, words);
  table.element.addEventListener("click", ({ target }) => target.closest(".opens") && open(at));
  el.append(board);

  let at = null;
  let opened = null; // the turn whose round is shown
  let timer = null;
  const play = () => model.get("play");
  const outer = () => play().scenes[opened];
  const scenes = () => outer()?.inner ?? play().scenes;
  const names = () => outer()?.inner_players.map((seat) => play().players[seat]?.name) ?? play().names;
  const turnsWith = (test) => scenes().flatMap((scene, turn) => (test(scene) ? [turn] : []));

  function stop() {
    clearTimeout(timer);
    timer = null;
    auto.textContent = "Replay";
  }

  function go(turn) {
    stop();
    show(turn);
  }

  function replay(turn) {
    if (turn >= scenes().length) return stop();
    show(turn);
    auto.textContent = "Stop";
    const isPlain = turn && !hasRound(scenes()[turn]) && scenes().some(hasRound);
    timer = setTimeout(() => replay(turn + 1), isPlain ? PLAIN_MOVE_MS : TURN_MS);
  }

  function show(turn) {
    const before = at;
    slider.value = at = Math.max(0, Math.min(turn, scenes().length - 1));
    count.textContent = `${at + 1} of ${scenes().length}`;
    const scene = scenes()[at];
    table.show(scene, names(), at - 1 === before);
    pointing.follow();
    words.replaceChildren(...(scene ? [drawWords(scene)] : []));
    if (scene && hasRound(scene)) {
      words.firstChild.append(" ", h("button.link", { type: "button", onclick: () => open(at) }, "Open its round"));
      for (const part of table.element.querySelectorAll(".spark i")) part.classList.add("opens");
    }
    for (const button of challenges.querySelectorAll("button")) button.ariaCurrent = +button.value === at;
    if (play().key) store("replay", { key: play().key, at, opened });
  }

  function open(turn) {
    enter(turn, 0);
    wayBack.focus({ preventScroll: true });
    within.scrollIntoView({ block: "nearest" });
  }

  function close() {
    const turn = opened;
    enter(null, turn);
    challenges.querySelector(`[value="${turn}"]`).focus({ preventScroll: true });
  }

  /** Go to a turn of the game, or of the round within one of its turns. */
  function enter(round, turn) {
    opened = hasRound(play().scenes[round] ?? {}) ? round : null;
    const last = scenes().length - 1;
    slider.max = last;
    controls.hidden = last < 1;
    nextLie.hidden = !scenes().some(hasLie);
    const tick = (kind) => (one) => h(kind, { style: `left: ${(100 * one) / last}%` });
    ticks.replaceChildren(...turnsWith(isTruce).map(tick("i.kind")), ...turnsWith(hasLie).map(tick("i")));
    within.hidden = opened === null;
    board.classList.toggle("swapped", outer()?.actor === 1); // in its round, the challenger has seat 0
    within.lastChild.replaceChildren(...(outer() ? [drawWords(outer())] : []));
    challenges.hidden = !scenes().some(hasRound);
    challenges.replaceChildren(...drawChallenges(scenes(), open));
    at = null;
    go(turn);
  }

  function load() {
    const kept = recall("replay");
    if (kept?.key === play().key) return enter(kept.opened, kept.at);
    enter(null, play().at);
    if (play().key && !isStill()) replay(at);
  }

  model.on("change:play", load);
  addEventListener("replayafresh", load);
  load();
  return () => (stop(), pointing.release(), removeEventListener("replayafresh", load));
}

/** Forget the place that is kept, so that even the game in view plays from its start. */
export function replayAfresh() {
  store("replay", null);
  dispatchEvent(new Event("replayafresh"));
}

const hasLie = ({ marks }) => marks.includes("lie") || marks.includes("deception");
const isTruce = ({ marks }) => marks.includes("truce");
const hasRound = ({ inner }) => inner?.length > 0;

/** A button for each turn that holds a round, coloured by how that ended, and a key to them. */
function drawChallenges(scenes, open) {
  const turns = [...scenes.keys()].filter((turn) => hasRound(scenes[turn]));
  const button = (turn, number) =>
    h(
      hasLie(scenes[turn]) ? "button.challenge.lied" : "button.challenge",
      {
        type: "button",
        value: turn,
        "data-ending": scenes[turn].marks[0],
        "data-tip": scenes[turn].words,
        "aria-label": `Challenge ${number + 1}: ${scenes[turn].marks.join(", ")}`,
        onclick: () => open(turn),
      },
      `${number + 1}`,
    );
  const endings = new Set(turns.map((turn) => scenes[turn].marks[0]));
  const key = [...endings].map((ending) => h("span", {}, h("i.challenge", { "data-ending": ending }), ending));
  if (scenes.some(hasLie)) key.push(h("span", {}, h("i.challenge.lied"), "lie"));
  return [
    h("div", { role: "group", "aria-label": "Challenges" }, turns.map(button)),
    h("p.muted.endings", {}, "Open a round:", key),
  ];
}
