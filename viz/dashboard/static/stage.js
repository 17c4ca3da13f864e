// The live part of Watch. It puts the graph, the charts and the controls together, and talks to stage.py.
import { MeasureChart, SharesChart } from "./charts.js";
import { h, setText } from "./dom.js";
import { focus } from "./focus.js";
import { Graph } from "./graph.js";
import { chartKey, graphKey, Legend } from "./legend.js";
import { News } from "./news.js";
import { Preview, Spotlight } from "./preview.js";
import { Run, unpack } from "./run.js";
import { recall, store } from "./storage.js";
import { Transport } from "./transport.js";

const COLOURS_MS = 1600; // colours that follow the headline stay at least this long
const POLL_MS = 400;
// Until the visitor chooses the colours, they follow the headline's meme if it has gained this share.
const OUTBREAK = 0.2;

// It is kept outside the stage, so that it outlasts a reset, a visit to another page and a reload.
const view = { game: 0, locus: 0, audience: 0, byPayoff: false, overall: false, isChosen: false, ...recall("view") };

export function render({ model, el }) {
  const stage = new Stage(model);
  el.append(stage.element);
  model.on("msg:custom", (message, buffers) => stage.receive(unpack(message, buffers)));
  model.send({ wish: "begin" });
  return () => stage.stop.abort();
}

/** On a narrow screen the panels lie below the stage, where an answer would go unseen. */
function revealAnswer() {
  const panel = document.querySelector(".panel:not([aria-label=Intervene])");
  if (panel?.getBoundingClientRect().top > innerHeight - 200) panel.parentElement.scrollIntoView();
}

/** Take the keyboard to the answer, once it has come. */
function focusAnswer(tries = 120) {
  const heading = document.querySelector(".panel [data-answer]");
  if (heading) focus(heading);
  else if (tries) requestAnimationFrame(() => focusAnswer(tries - 1));
}

class Stage {
  title = h("h2");
  detail = h("span");
  showMeme = h(
    "button.link",
    { type: "button", onclick: () => (this.look({ ...this.memeView, isChosen: true }), this.graph.canvas.focus()) },
    "Colour by it",
  );
  headline = h("div.headline", {}, this.title, h("p", {}, this.detail, " ", this.showMeme));
  news = new News(
    (meme) => this.copy(meme),
    (change) => this.look({ ...change, byPayoff: false, isChosen: true }),
    () => this.send({ wish: "family tree" }),
  );
  preview = new Preview(
    (board) => this.send({ wish: "board", board }),
    (picked, byKey) => this.pick(picked, byKey),
  );
  spotlight = new Spotlight();
  field = h("div.societies", {}, this.preview.element);
  scene = h("section.card.scene");
  curves = h("section.card.curves");
  shares = h("section.card.shares");
  across = h("section.card.across");
  transport = new Transport(
    (message) => this.send(message),
    () => this.wake(),
  );
  element = h("div.stage", {}, this.transport.element, this.scene, this.curves, this.shares, this.across, this.spotlight.element);
  stop = new AbortController();
  parts = [];
  coloursDue = 0;

  constructor(model) {
    this.model = model;
    const { signal } = this.stop;
    this.sizes = new ResizeObserver(() => this.refit());
    signal.addEventListener("abort", () => this.sizes.disconnect());
    // While it plays, the boxes of text only grow, so that the graph does not jump with their length.
    for (const box of [this.headline, this.news.element]) {
      const holdHeight = () => this.transport.isPlaying && (box.style.minHeight = `${box.offsetHeight}px`);
      new ResizeObserver(holdHeight).observe(box);
      addEventListener("resize", () => (box.style.minHeight = ""), { signal });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refit(), { signal });
    addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("pointagent", ({ detail }) => this.spotlight.hear(detail) && this.redraw(), { signal });
    addEventListener("scroll", () => this.spotlight.agent != null && this.redraw(), { signal, capture: true });
    addEventListener("connectionlost", () => this.transport.pause(), { signal });
  }

  send(message) {
    if (!this.stop.signal.aborted) this.model.send({ run: this.run?.run, ...message });
  }

  receive(message) {
    if (message.kind === "run") {
      this.run = new Run(message);
      this.transport.follow(this.run);
      this.news.follow(this.run);
      this.comparisons = null;
      return;
    }
    this.run.take(message);
    this.preview.latest = message.preview ?? this.preview.latest;
    if (!view.isChosen && this.comparisons === null && !message.step) Object.assign(view, { locus: 0, audience: 0 });
    if (message.look) {
      const [game, locus] = message.look;
      store("view", Object.assign(view, { game, locus, byPayoff: false, isChosen: true }));
      this.comparisons = null;
    }
    if (message.isReply) this.transport.setWaiting(false);
    if (message.isReply && (!message.isPlaying || message.step >= this.run.horizon)) this.news.catchUp();
    if (message.isWorking)
      this.poll ??= setTimeout(() => ((this.poll = null), this.send({ wish: "poll" })), POLL_MS);
    this.redraw();
  }

  wake() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (!this.run?.frame || this.stop.signal.aborted) return;
      if (this.transport.pump(now)) this.wake();
      if (this.isStale) this.draw(now);
    });
  }

  press(event) {
    if (event.key === "Escape" && event.target.closest(".panel[aria-label='Ask why']")) this.graph?.canvas.focus();
    if (event.key !== " " || event.repeat || event.target.closest("button, input, select, textarea, summary")) return;
    event.preventDefault();
    if (this.run?.frame) this.transport.toggle();
  }

  /** Make the parts afresh, for a new run or a new view of it. */
  build() {
    const { run, transport } = this;
    if (!run.games[view.game]) view.game = 0;
    if (!run.games[view.game].loci[view.locus]) view.locus = 0;
    if (!run.hasAudiences) view.audience = 0;
    const onSeek = (step) => transport.seek(step);
    const onView = (change) =>
      this.look({ ...change, isChosen: view.isChosen || "byPayoff" in change || "audience" in change });
    const graph = new Graph(run, view, (picked, byKey) => this.pick(picked, byKey));
    const legend = new Legend(run, view, onView, (meme) => this.copy(meme));
    const charts = run.games[view.game].charts.map((chart) => new MeasureChart(run, view, chart, onSeek));
    const shares = [0, 1]
      .filter((side) => run.societies[side].size)
      .map((side) => new SharesChart(run, view, side, onSeek));
    const elements = (parts) => parts.map((part) => part.element);
    // The news and the board stay in place, or a press would be lost when the colours follow the headline.
    if (!this.scene.firstChild) this.scene.append(this.news.element, this.headline, this.field);
    while (this.field.nextSibling) this.field.nextSibling.remove();
    this.graph?.element.remove();
    this.field.prepend(graph.element);
    this.scene.append(graphKey(run, view, "Click any to ask why"), legend.element);
    this.preview.element.hidden = !run.games[view.game].hasSides;
    this.element.classList.toggle("with-sides", run.games[view.game].hasSides);
    this.curves.replaceChildren(
      ...elements(charts.filter(({ chart }) => chart.lines)),
      chartKey(run, view, onView),
      ...elements(charts.filter(({ chart }) => !chart.sided && !chart.lines)),
    );
    this.across.replaceChildren(...elements(charts.filter(({ chart }) => chart.sided)));
    this.shares.replaceChildren(...elements(shares));
    Object.assign(this, { graph, legend });
    if (run.invents) legend.element.onpointerover = legend.element.onpointerleave = () => this.redraw();
    this.parts = [graph, legend, ...charts, ...shares, transport];
    this.sizes.disconnect();
    for (const part of [graph, ...charts, ...shares]) this.sizes.observe(part.canvas);
    this.refit();
  }

  copy(meme) {
    this.send({ wish: "copy", meme });
    revealAnswer();
  }

  look(change) {
    store("view", Object.assign(view, change));
    this.build();
  }

  refit() {
    for (const part of this.parts) part.reset?.();
    this.redraw();
  }

  redraw() {
    this.isStale = true;
    this.wake();
  }

  pick(picked, byKey) {
    const isHit = (picked.agent ?? picked.tie ?? picked.board) != null;
    if (isHit) this.transport.pause();
    else if (this.transport.isPlaying) return;
    this.send({ wish: "pick", step: +this.element.dataset.step, game: view.game, ...picked });
    if (isHit) revealAnswer();
    if (byKey && !document.querySelector(".panel[aria-label=Intervene]")) focusAnswer();
  }

  draw(now) {
    const { run } = this;
    const comparisons = `${run.pinned.length > 0} ${run.low.length > 0}`;
    if (comparisons !== this.comparisons) {
      if (run.isCompared !== Boolean(this.wasCompared)) view.overall = this.wasCompared = run.isCompared;
      this.comparisons = comparisons;
      this.build();
    }
    const { headlines } = run.frame;
    for (const part of headlines ? this.parts : [this.graph]) part.draw();
    if (this.legend.pointed) this.graph.ringHolders(this.legend.pointed);
    this.spotlight.draw(this.graph);
    this.preview.draw(run, this.transport.isPlaying);
    if (headlines) this.drawHeadline(headlines[view.game]);
    if (headlines) this.news.draw(this.transport.isPlaying);
    this.element.classList.toggle("with-zealots", run.frame.zealot.includes(1));
    this.element.dataset.step = run.frame.step;
    this.isStale = false;
    this.followHeadline(now);
  }

  drawHeadline([title, detail, meme]) {
    const [locus, audience, gain] = meme ?? [];
    setText(this.title, title);
    setText(this.detail, detail);
    this.memeView = { locus, audience, byPayoff: false };
    this.isOutbreak = gain > OUTBREAK;
    this.showMeme.hidden =
      !meme || Object.entries(this.memeView).every(([key, value]) => view[key] === value);
  }

  /** Only as the run moves, so that the colours never change under a click. */
  followHeadline(now) {
    const { step, headlines } = this.run.frame;
    if (!headlines || step === this.headlineStep) return;
    this.headlineStep = step;
    const isEarly = this.transport.isPlaying && now < this.coloursDue;
    if (view.isChosen || this.showMeme.hidden || !this.isOutbreak || isEarly) return;
    this.coloursDue = now + COLOURS_MS;
    this.look(this.memeView);
    this.draw(now);
  }
}
