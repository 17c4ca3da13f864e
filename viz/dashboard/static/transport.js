// The controls of time. It asks the server for one frame at a time, and for the next only when that is drawn.
import { marksOf } from "./charts.js";
import { h, setText } from "./dom.js";
import { recall, store } from "./storage.js";

// Milliseconds between frames, and steps in a frame.
const SPEEDS = { Slow: [330, 1], Steady: [80, 1], Fast: [0, 1], "Flat out": [0, 10] };
// At the speeds with no pause, only the graph shows every frame. All that has numbers catches up this often, together.
const NUMBERS_MS = 125;
const EXTENSION = 500; // steps that are added when Play is pressed at the end
const PATIENCE_MS = 2000;
const STILL_WORKING = "Still working. The first step with a new game or setting compiles its rules.";

/** The shell's busy line, unless the server is using it. */
function sayStillWorking(isSo) {
  const line = document.querySelector(".busy");
  if (line?.textContent === (isSo ? "" : STILL_WORKING)) line.textContent = isSo ? STILL_WORKING : "";
}

export class Transport {
  isPlaying = false;
  isWaiting = false;
  isRested = true;
  target = null; // the step that is wanted, until it is reached
  due = 0;
  numbersDue = 0;

  play = h("button.button.primary.play", { type: "button", onclick: () => this.toggle() }, "Play");
  speed = h(
    "select",
    { "aria-label": "Speed", onchange: () => store("speed", this.speed.value) },
    Object.keys(SPEEDS).map((name) => h("option", {}, name)),
  );
  slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Rewind",
    oninput: () => this.seek(+this.slider.value),
  });
  marks = h("div.marks");
  counter = h("span.counter");

  constructor(send, wake) {
    Object.assign(this, { send, wake });
    this.speed.value = recall("speed") in SPEEDS ? recall("speed") : "Steady";
    const button = (label, onclick, repeats = false) =>
      h("button.button", { type: "button", onclick, "data-repeats": repeats }, label);
    this.element = h(
      "div.transport",
      {},
      this.play,
      button("Step", () => this.seek((this.target ?? this.run.frame.step) + 1), true),
      button("Reset", () => (this.pause(), send({ wish: "reset" }))),
      h("div.timeline", {}, this.slider, this.marks),
      this.counter,
      this.speed,
    );
  }

  follow(run) {
    if (run.goesOn) run.horizon = this.run.horizon;
    Object.assign(this, { run, target: null, isRested: true });
    this.setWaiting(false);
    this.setPlaying(run.goesOn && this.isPlaying);
  }

  setWaiting(isWaiting) {
    this.isWaiting = isWaiting;
    clearTimeout(this.patience);
    if (isWaiting) this.patience = setTimeout(() => sayStillWorking(this.element.isConnected), PATIENCE_MS);
    else sayStillWorking(false);
  }

  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.play.textContent = isPlaying ? "Pause" : "Play";
    this.play.classList.toggle("playing", isPlaying);
    this.wake();
  }

  pause() {
    this.target = null;
    this.setPlaying(false);
  }

  toggle() {
    const { run } = this;
    if (this.isPlaying) return this.pause();
    if (run.frame.step >= run.horizon) run.horizon = Math.min(run.horizon + EXTENSION, run.frame.mostSteps);
    this.setPlaying(true);
  }

  seek(step) {
    this.target = Math.min(step, this.run.frame.mostSteps);
    this.setPlaying(false);
  }

  /** Ask for what is wanted next. Called once for each frame of the screen, for as long as it gives true. */
  pump(now) {
    const { step } = this.run.frame;
    if (this.isWaiting) return false;
    if (this.target === step) this.target = null;
    if (this.isPlaying && this.target === null) {
      const [interval, stride] = SPEEDS[this.speed.value];
      if (step >= this.run.horizon) this.pause();
      else if (now < this.due) return true;
      else [this.target, this.due] = [Math.min(step + stride, this.run.horizon), now + interval];
    }
    if (this.target !== null) {
      this.setWaiting(true);
      this.isRested = false;
      const isBrief = this.isPlaying && !SPEEDS[this.speed.value][0] && now < this.numbersDue;
      if (!isBrief) this.numbersDue = now + NUMBERS_MS;
      this.send({ wish: "go", step: this.target, isBrief, isPlaying: this.isPlaying });
    } else if (!this.isRested) {
      this.isRested = true;
      this.send({ wish: "rest" });
    }
    return false;
  }

  draw() {
    const { run } = this;
    if (+this.slider.max !== run.horizon || this.marked !== run.marks) {
      this.slider.max = run.horizon;
      this.marked = run.marks;
      this.marks.replaceChildren(...marksOf(run));
    }
    this.slider.value = this.isPlaying ? run.frame.step : (this.target ?? run.frame.step);
    setText(
      this.counter,
      `Step ${run.frame.step.toLocaleString("en")} of ${run.horizon.toLocaleString("en")}`,
    );
  }
}
