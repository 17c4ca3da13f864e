// The live figure: the two societies, their charts and the controls of time. Off the screen it does nothing.
import { MeasureChart, marksOf, SharesChart } from "../../drawing/charts.js";
import { h, setText } from "../../drawing/dom.js";
import { Graph } from "../../drawing/graph.js";
import { chartKey, graphKey, Legend } from "../../drawing/legend.js";
import { watchCanvases } from "./shadow.js";

const PLAY_MS = 20_000; // for a whole run, unless it has few frames
const SLOWEST_MS = 400; // for one frame
const WORK_MS = 25; // of each frame of the screen, for making the run
const COMPARED = { overallName: "your run", pinnedName: "the author’s run" };

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Player {
  place = 0; // the frame that is wanted, with the time since as a fraction
  isPlaying = false;
  isVisible = false;
  parts = [];

  play = h("button.button.primary.play", { type: "button", onclick: () => this.toggle() }, "Play");
  slider = h("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => this.seek(+this.slider.value) });
  marks = h("div.marks");
  counter = h("span.counter");
  transport = h("div.transport", {}, this.play, h("div.timeline", {}, this.slider, this.marks), this.counter);
  event = h("p.muted.latest");
  scene = h("div.scene");
  charts = h("div.charts");
  element = h("div.player", {}, this.transport, this.event, this.scene, this.charts);
  observe = watchCanvases(() => this.refit());

  /** `onOver` is told when the film that is shown has been made to its end, or has failed with an error. */
  constructor(authors, onOver) {
    Object.assign(this, { authors, onOver, view: { ...authors.figure.view, byPayoff: false, overall: true } });
    const onScreen = new IntersectionObserver((entries) => {
      this.isVisible = entries.at(-1).isIntersecting;
      this.wake();
    });
    this.firstSight = new IntersectionObserver(
      (entries) => entries.at(-1).isIntersecting && this.setPlaying(mayMove()),
      { rootMargin: "0px 0px -50% 0px" },
    );
    this.counter.style.minWidth = `${8 + 2 * authors.figure.steps.toLocaleString("en").length}ch`;
    onScreen.observe(this.element);
    this.firstSight.observe(this.element);
  }

  /** The reader's film is drawn with the author's curves beside its own. */
  show(film) {
    this.film = film;
    if (film !== this.authors) Object.assign(film.run, { pinned: this.authors.run.measures, ...COMPARED });
    this.slider.max = film.lastFrame;
    this.slider.disabled = this.play.disabled = !film.lastFrame;
    this.marks.replaceChildren(...marksOf(film.run));
    this.build();
    if (film.isOver) this.onOver();
  }

  build() {
    const { view, film } = this;
    const { run } = film;
    if (!run.games[view.game].loci[view.locus]) view.locus = 0;
    const focused = this.element.getRootNode().activeElement;
    const onSeek = (row) => this.seek(Math.round(row / film.figure.every));
    const onView = (change) => (Object.assign(view, change), this.build());
    const [graph, legend] = [new Graph(run, view), new Legend(run, view, onView)];
    const sides = [0, 1].filter((side) => run.societies[side].size);
    const shares = sides.map((side) => new SharesChart(run, view, side, onSeek));
    const main = run.games[view.game].charts.filter(({ sided }) => !sided);
    const measures = main.map((chart) => new MeasureChart(run, view, chart, onSeek));
    const grid = (charts) => h("div.grid", {}, charts.map(({ element }) => element));
    if (run.invents) legend.element.onpointerover = legend.element.onpointerleave = () => this.redraw();
    graph.element.style.aspectRatio = aspectOf(run.places);
    this.scene.replaceChildren(graph.element, graphKey(run, view), legend.element);
    this.charts.replaceChildren(grid(shares), chartKey(run, view, onView), grid(measures));
    if (focused?.matches(".segments *") && !focused.isConnected)
      [...this.element.querySelectorAll(".segments *")].find((each) => each.textContent === focused.textContent)?.focus();
    Object.assign(this, { graph, legend, parts: [graph, legend, ...shares, ...measures] });
    this.observe([graph, ...shares, ...measures].map(({ canvas }) => canvas));
    this.refit();
  }

  refit() {
    for (const part of this.parts) part.reset?.();
    this.drawn = null;
    this.draw();
    this.wake();
  }

  redraw() {
    this.drawn = null;
    this.isStale = true;
    this.wake();
  }

  setPlaying(isPlaying) {
    this.firstSight.disconnect();
    this.isPlaying = isPlaying && this.film.lastFrame > 0;
    setText(this.play, this.isPlaying ? "Pause" : "Play");
    this.play.classList.toggle("playing", this.isPlaying);
    this.redraw();
  }

  toggle() {
    if (!this.isPlaying && this.place >= this.film.lastFrame) this.place = 0;
    this.setPlaying(!this.isPlaying);
  }

  seek(frame) {
    this.place = Math.min(frame, this.film.lastFrame);
    this.setPlaying(false);
  }

  /** A reader's run is made even off the screen, since its token is waited for. */
  get unmade() {
    const wanted = this.isVisible ? [this.film, this.authors] : this.film === this.authors ? [] : [this.film];
    const unmade = wanted.filter((film) => !film.isOver && !film.hasFailed);
    return unmade.sort((one, other) => one.frames.length - other.frames.length)[0];
  }

  wake(before) {
    if (!this.unmade && !(this.isVisible && (this.isPlaying || this.isStale))) return;
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.unmade) this.make(this.unmade);
      if (this.isPlaying && this.isVisible && before) this.pass(Math.min(now - before, 250));
      if (this.isStale && this.isVisible) this.draw();
      this.wake(now);
    });
  }

  make(film) {
    try {
      film.makeUntil(performance.now() + WORK_MS);
    } catch (error) {
      film.hasFailed = true;
      this.onOver(error);
    }
    if (film.isOver && film === this.film) this.onOver();
    this.isStale = true;
  }

  pass(milliseconds) {
    const { lastFrame, frames } = this.film;
    const before = Math.floor(this.place);
    const next = this.place + milliseconds / Math.min(PLAY_MS / lastFrame, SLOWEST_MS);
    this.place = Math.max(this.place, Math.min(next, frames.length - 1));
    if (Math.floor(this.place) !== before) this.isStale = true;
    if (this.place >= lastFrame && this.film.isOver) this.setPlaying(false);
  }

  draw() {
    const { run, frames, events, figure } = this.film;
    run.frame = frames[Math.min(Math.floor(this.place), frames.length - 1)];
    run.ties = run.frame.ties;
    for (const part of this.parts) if (part !== this.graph || this.drawn !== run.frame) part.draw();
    this.drawn = run.frame;
    if (this.legend.pointed) this.graph.ringHolders(this.legend.pointed);
    const step = run.stepAt(run.frame.step);
    const latest = events.findLast(([at]) => at <= step);
    this.slider.value = Math.floor(this.place);
    this.slider.ariaValueText = `step ${step}`;
    setText(this.counter, `Step ${step.toLocaleString("en")} of ${figure.steps.toLocaleString("en")}`);
    setText(this.event, latest ? `Step ${latest[0]}: ${latest[1]}` : (this.film.title ?? ""));
    this.element.classList.toggle("with-zealots", run.frame.zealot.includes(1));
    this.isStale = false;
  }
}

/** The agents lie in the middle of a unit square. There is room above them for the societies' names. */
function aspectOf(places) {
  const reach = [0.01, 0.01];
  places.forEach((place, n) => (reach[n % 2] = Math.max(reach[n % 2], Math.abs(place - 0.5))));
  return Math.min(Math.max(reach[0] / (reach[1] + 0.05), 1.2), 2.4);
}
