// A run's frames and the rows of its charts: made here by the engine, or stored in the page. See figure.py.
import { Run } from "../../drawing/run.js";
import { Inventions } from "./inventions.js";

const NO_HIGHLIGHT = { agents: [] };

/** For the drawing, a "step" is a row. A long run has fewer rows than steps, and a large one fewer frames. */
class Film {
  frames = [];

  constructor(pack, figure, events) {
    const { description, places, society, stride, steps, every } = figure;
    this.figure = figure;
    this.events = events.toSorted(([one], [other]) => one - other);
    this.lastRow = Math.ceil(steps / stride);
    this.lastFrame = Math.ceil(this.lastRow / every);
    this.run = new Run({
      ...structuredClone(description),
      places: pack.array(places),
      society: pack.array(society),
      horizon: this.lastRow || 1,
      marks: this.events.map(([step, words]) => [step / stride, `Step ${step}: ${words}`]),
      stepAt: (row) => Math.min(row * stride, steps),
    });
  }

  get isOver() {
    return this.frames.length > this.lastFrame;
  }

  keep(frame) {
    const step = Math.min(this.frames.length * this.figure.every, this.lastRow);
    this.frames.push({ ...frame, step, highlight: NO_HIGHLIGHT });
  }
}

export class StoredFilm extends Film {
  constructor(pack, figure) {
    super(pack, figure, figure.events);
    const { run } = this;
    const { measures, shares, ...changes } = figure.stored;
    run.takeRows({ firstRow: 0, measures: pack.array(measures), shares: pack.array(shares) });
    const [ties, memes, zealot] = ["ties", "memes", "zealot"].map((name) => framesOf(pack, changes[name]));
    const [payoff, deceived] = [new Float32Array(run.society.length).fill(NaN), new Uint8Array()];
    memes.forEach((each, n) => this.keep({ memes: each, ties: ties[n] ?? ties[0], zealot: zealot[n], payoff, deceived }));
  }
}

function framesOf(pack, changes) {
  const [numbers, [count, width]] = [pack.array(changes), changes.shape];
  for (let at = width; at < numbers.length; at++) numbers[at] ^= numbers[at - width];
  return Array.from({ length: count }, (_, frame) => numbers.subarray(frame * width, (frame + 1) * width));
}

export class MadeFilm extends Film {
  /** `running` is at step 0, with these plants of the reader's. */
  constructor(pack, figure, running, plants = []) {
    super(pack, figure, [...figure.events, ...plants.map(({ step, words }) => [step, words])]);
    this.running = running;
    this.inventions = this.run.invents && new Inventions(pack, figure.inventing, this.run);
    this.late = figure.late.measures.map(() => ({ sum: 0, count: 0 }));
    this.countLate();
    this.takeRow();
  }

  /** Of `figure.late`'s measures. They count every step, though the charts may keep only some. */
  get lateMeans() {
    return this.late.map(({ sum, count }) => sum / count);
  }

  countLate() {
    const { running, figure } = this;
    if (running.step < figure.late.window[0]) return;
    this.late.forEach((total, number) => {
      const value = running.value(figure.subjects[figure.late.measures[number].column]);
      if (!Number.isNaN(value)) Object.assign(total, { sum: total.sum + value, count: total.count + 1 });
    });
  }

  /** Take at least one step, and more until this time. */
  makeUntil(time) {
    const { running, figure } = this;
    do {
      running.advance();
      this.countLate();
      if (running.step % figure.stride === 0 || running.isOver) this.takeRow();
    } while (!running.isOver && performance.now() < time);
  }

  takeRow() {
    const { run, running, figure } = this;
    const row = run.measures.length;
    const memes = running.state.memes.filter((_, place) => (place >> 1) % running.rows < running.games);
    const measures = figure.subjects.map((subject) => running.value(subject));
    const invented = this.inventions ? this.inventions.rowOf(running, row) : {};
    run.takeRows({ firstRow: row, measures, shares: this.sharesOf(memes), ...invented });
    if (row % figure.every && !running.isOver) return;
    const { ties, payoff, zealot, deceived } = running.state;
    const before = this.frames.at(-1)?.ties;
    const isDeceived = (_, tie) => Math.max(deceived[2 * tie], deceived[2 * tie + 1]) >= figure.deceivedFrom;
    this.keep({
      memes,
      ties: before?.every((end, place) => end === ties[place]) ? before : ties.slice(),
      payoff: new Float32Array(payoff),
      zealot: zealot.slice(),
      deceived: new Uint8Array(deceived.length / 2).map(isDeceived),
      ...(this.inventions && this.inventions.heldIn(running)),
    });
  }

  /** By society, audience and listed meme. */
  sharesOf(strategies) {
    const { society, societies, memeCount } = this.run;
    const { games } = this.figure.description;
    const holders = new Float64Array(4 * memeCount);
    strategies.forEach((strategy, place) => {
      const cell = 2 * society[Math.floor(place / (2 * games.length))] + (place & 1);
      for (const { memes, memeOf } of games[(place >> 1) % games.length].loci)
        holders[cell * memeCount + memes[memeOf[strategy]].number]++;
    });
    return holders.map((count, place) => count / societies[Math.floor(place / (2 * memeCount))].size);
  }
}
