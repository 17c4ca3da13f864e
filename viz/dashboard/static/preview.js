// One of a step's boards as it ended, beside the graph, and the way from its pieces to their agents.
import { replayAfresh } from "./board.js";
import { h, setText } from "./dom.js";
import { makePointing } from "./pointing.js";
import { makeTable } from "./table.js";

export class Preview {
  table = makeTable();
  pointing = makePointing(this.table.element, () => this.shown.players);
  title = h("h3");
  step = h("span.muted");
  sides = h("div.sides");
  words = h("p");
  latest = null;
  shown = null;

  constructor(onBoard, onReplay) {
    const turn = (by, label, sign) => {
      const onclick = () => onBoard((this.wanted = (this.wanted + by + this.shown.count) % this.shown.count));
      return h("button.link.turn-to", { type: "button", "aria-label": label, "data-repeats": true, onclick }, sign);
    };
    const replay = (byKey) => {
      replayAfresh();
      onReplay({ board: this.shown.board, step: this.shown.step }, byKey);
    };
    const { element, playerAt } = this.pointing;
    // A finger has no other way to point.
    element.onpointerdown = (event) => (this.isPointing = event.pointerType === "touch" && playerAt(event) !== null);
    element.onclick = () => this.isPointing || replay(false);
    element.addEventListener("keydown", (event) => event.key === "Enter" && replay(true));
    element.addEventListener("pointerenter", () => (this.isHeld = true));
    element.addEventListener("pointerleave", () => (this.isHeld = false));
    this.turns = h("div", {}, turn(-1, "Previous board", "‹"), turn(1, "Next board", "›"));
    this.replay = h("button.link", { type: "button", onclick: (event) => replay(!event.detail) }, "Replay it");
    this.element = h(
      "section.preview",
      { "aria-label": "One of the boards" },
      h("header", {}, this.title, this.step, this.turns),
      h("div.board", {}, element),
      h("footer", {}, this.sides, this.replay),
      this.words,
    );
  }

  /** While the run plays, a board stays for as long as the pointer is on it. */
  draw(run, isPlaying) {
    if (!this.latest || this.latest === this.shown || (isPlaying && this.isHeld)) return;
    const { board, count, step, scene, words } = (this.shown = this.latest);
    const names = run.societies.map(({ name }) => name);
    this.wanted = board;
    setText(this.title, `Board ${(board + 1).toLocaleString("en")} of ${count.toLocaleString("en")}`);
    setText(this.step, `step ${step.toLocaleString("en")}`);
    setText(this.words, words);
    this.sides.replaceChildren(...names.map((name, seat) => h("span", { "data-seat": seat }, name)));
    this.turns.hidden = count < 2;
    this.replay.hidden = !scene;
    this.table.show(scene, names, false);
    this.pointing.follow();
  }
}

/** Rings the agent whose piece is pointed at. If the graph is scrolled away, a copy of it floats into view. */
export class Spotlight {
  element = h("canvas.spotlight", { hidden: true, "aria-hidden": "true" });

  /** Takes a `pointagent` event's detail, and gives whether anything has changed. */
  hear({ agent, source }) {
    if (agent === this.agent || (agent == null && source !== this.source)) return false;
    Object.assign(this, { agent, source });
    return true;
  }

  draw(graph) {
    const { agent, element } = this;
    element.hidden = true;
    if (agent == null) return delete graph.element.dataset.spotlit;
    graph.element.dataset.spotlit = agent;
    graph.ring([agent], 7, 9, graph.theme.card);
    graph.ring([agent], 7, 5, graph.theme.accent);
    if (!graph.height || graph.element.getBoundingClientRect().top + graph.at(agent)[1] > 0) return;
    Object.assign(element, { hidden: false, width: graph.canvas.width, height: graph.canvas.height });
    for (const layer of [graph.ground, graph.canvas]) element.getContext("2d").drawImage(layer, 0, 0);
    const { top, bottom } = this.source.getBoundingClientRect();
    element.classList.toggle("above", top > innerHeight - bottom);
  }
}
