// Charts over time. Each draws only the steps that are new, so a late frame costs what an early one does.
import { freshPen, percent, theme } from "./canvas.js";
import { explained, h, setText } from "./dom.js";

const TOPS = [0.02, 0.05, 0.1, 0.25, 0.5, 1];
const DASH = 7; // pixels from one dash to the next
const INSET = 2; // so that a line at the top or the bottom is not cut

/** The frame that all charts share: a title, the axes, the marks of events, and a veil over the future. */
class Chart {
  canvas = h("canvas", { "aria-hidden": "true" });
  veil = h("div.veil");
  top = h("span.top");
  bottom = h("span.bottom");
  end = h("span.end");
  marks = h("div.marks");
  readings = h("div.readings");
  low = 0;
  high = 1;

  constructor(run, title, note, tip, onSeek) {
    this.run = run;
    const seek = (event) => {
      const box = this.canvas.getBoundingClientRect();
      const along = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
      onSeek(Math.round(along * run.horizon));
    };
    const drag = (event) => event.buttons === 1 && event.pointerType === "mouse" && seek(event);
    const plot = h("div.plot", { onclick: seek, onpointermove: drag }, this.canvas, this.veil, this.marks);
    plot.append(this.top, this.bottom, this.end);
    const heading = h("h3", explained(tip), title, note && h("small", {}, ` ${note}`));
    this.element = h(
      "figure.chart",
      { "aria-label": title },
      h("figcaption", {}, heading, this.readings),
      plot,
    );
  }

  reset() {
    this.edition = null;
  }

  draw() {
    const { run } = this;
    const edition = `${run.horizon} ${this.tables().map((rows) => rows.edition)} ${run.low.length}`;
    if (edition !== this.edition || this.outgrown()) this.begin(edition);
    this.drawNew();
    this.veil.style.transform = `translateX(${(100 * run.frame.step) / run.horizon}%)`;
    if (this.marked !== run.marks) this.drawMarks();
  }

  begin(edition) {
    Object.assign(this, freshPen(this.canvas), { edition, theme: theme(this.canvas), marked: null });
    this.rescale();
    setText(this.top, this.format(this.high));
    setText(this.bottom, this.low ? this.format(this.low) : "0");
    setText(this.end, `step ${this.run.stepAt(this.run.horizon).toLocaleString("en")}`);
  }

  drawMarks() {
    this.marked = this.run.marks;
    this.marks.replaceChildren(...marksOf(this.run));
  }

  outgrown() {
    return false;
  }

  format(value) {
    return percent(value);
  }

  x(step) {
    return (this.width * step) / this.run.horizon;
  }
}

export const marksOf = (run) =>
  run.marks
    .slice(0, 200)
    .map(([step, words]) =>
      h("i.event", { "data-tip": words, style: `left: ${(100 * step) / run.horizon}%` }),
    );

/** The lines that a view shows: each place's name and colour. */
export function linesOf(run, view, sided) {
  const [a, b] = run.societies;
  if (sided)
    return [
      ["a_to_b", a.name, a.colour],
      ["b_to_a", b.name, b.colour],
    ];
  if (!run.hasBorder || view.overall) return [["", run.overallName, "var(--ink)"]];
  return [
    ["a", `among ${a.name}`, a.colour],
    ["b", `among ${b.name}`, b.colour],
    ["across", "across", "var(--muted)"],
  ];
}

export class MeasureChart extends Chart {
  constructor(run, view, chart, onSeek) {
    super(run, chart.title, chart.note, chart.tip, onSeek);
    this.chart = chart;
    this.lines = (chart.lines ?? linesOf(run, view, chart.sided)).map(([place, name, colour]) => ({
      column: run.columns.indexOf(chart.columns[place]),
      colour,
      reading: h("b", { style: `--colour: ${colour}`, "data-tip": name }),
      name,
    }));
    const named = ({ name, colour, reading }) =>
      h("span", { style: `--colour: ${colour}` }, h("span", {}, `${name}:`), " ", reading);
    this.readings.append(...this.lines.map((line) => (chart.sided ? named(line) : line.reading)));
    this.element.classList.toggle("sided", chart.sided);
  }

  tables() {
    return [this.run.measures, this.run.pinned, this.run.low, this.run.high];
  }

  format(value) {
    if (this.chart.isShare || Number.isNaN(value)) return percent(value);
    return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
  }

  /** The lowest and highest value in the rows from `starts` on, one start for each table. */
  extent(starts) {
    let [low, high] = [0, 0];
    this.tables().forEach((rows, table) => {
      for (let step = starts[table]; step < rows.length; step++) {
        for (const { column } of this.lines) {
          const value = rows.at(step, column);
          if (value < low) low = value;
          if (value > high) high = value;
        }
      }
    });
    return [low, high];
  }

  outgrown() {
    const [low, high] = this.extent([...this.drawn, Infinity, Infinity]);
    return low < this.low || high > this.high;
  }

  rescale() {
    const [low, high] = this.extent([0, 0, 0, 0]);
    this.low = Math.floor(low);
    this.high = this.chart.fullScale ? 1 : (TOPS.find((top) => top >= high) ?? Math.ceil(high));
    this.drawn = [0, 0];
    for (const line of this.lines) {
      line.ink = line.colour.startsWith("var") ? this.theme[line.colour.slice(6, -1)] : line.colour;
      this.drawBand(line);
    }
  }

  y(value) {
    return INSET + ((this.height - 2 * INSET) * (this.high - value)) / (this.high - this.low);
  }

  drawBand({ column, ink }) {
    const { pen, run } = this;
    Object.assign(pen, { fillStyle: ink, globalAlpha: this.lines.length > 1 ? 0.13 : 0.18 });
    for (let x = 0; run.low.length && x < this.width; x++) {
      const step = Math.round((x * run.horizon) / this.width);
      const [low, high] = [run.low, run.high].map((rows) => this.y(rows.at(step, column)));
      pen.fillRect(x, high, 1, low - high);
    }
    pen.globalAlpha = 1;
  }

  drawNew() {
    const { measures, pinned, frame } = this.run;
    for (const line of this.lines.toReversed()) {
      this.drawLine(pinned, this.drawn[1], line, true);
      this.drawLine(measures, this.drawn[0], line, false);
      setText(line.reading, this.format(measures.at(frame.step, line.column)));
    }
    this.drawn = [measures.length, pinned.length];
    this.element.dataset.rows = this.drawn;
  }

  drawLine(rows, from, { column, ink }, isPinned) {
    const { pen } = this;
    const isAlone = this.lines.length === 1;
    pen.strokeStyle = !isPinned
      ? ink
      : isAlone
        ? this.theme.alarm
        : `color-mix(in srgb, ${ink} 50%, ${this.theme.card})`;
    pen.lineWidth = isPinned ? 1.2 : 1.4;
    // A curve with several steps to a dash leaves out whole steps. A coarser one has each step dashed.
    const isFine = this.x(1) < DASH / 2;
    pen.setLineDash(isPinned && !isFine ? [DASH / 2] : []);
    pen.beginPath();
    for (let step = Math.max(from, 1); step < rows.length; step++) {
      const [before, now] = [rows.at(step - 1, column), rows.at(step, column)];
      if (Number.isNaN(before + now) || (isPinned && isFine && this.x(step) % DASH > DASH / 2)) continue;
      pen.moveTo(this.x(step - 1), this.y(before));
      pen.lineTo(this.x(step), this.y(now));
    }
    pen.stroke();
  }
}

/** The memes of one locus in one society, stacked. */
export class SharesChart extends Chart {
  constructor(run, view, side, onSeek) {
    const locus = run.games[view.game].loci[view.locus];
    const { name } = run.societies[side];
    super(
      run,
      `Memes of ${name}`,
      run.hasAudiences ? `${locus.name}, with ${view.audience ? "strangers" : "kin"}` : locus.name,
      `The share of ${name} who hold each meme. ${locus.tip}`,
      onSeek,
    );
    Object.assign(this, { side, audience: view.audience, memes: locus.memes });
  }

  tables() {
    return [this.run.shares];
  }

  rescale() {
    this.drawn = 0;
  }

  /** Fills whole columns of the screen's pixels, so that no seams show between frames. */
  drawNew() {
    const { pen, run, height } = this;
    const end = Math.min(Math.ceil(this.x(run.shares.length - 1) * devicePixelRatio) + 1, this.canvas.width);
    for (; this.drawn < end; this.drawn++) {
      const step = Math.min(
        Math.round((this.drawn * run.horizon) / this.canvas.width),
        run.shares.length - 1,
      );
      let below = 0;
      for (const meme of this.memes.toReversed()) {
        const top = height * below;
        const share = run.share(step, this.side, this.audience, meme);
        if (!share) continue;
        below += share;
        pen.fillStyle = meme.colour;
        pen.fillRect(this.drawn / devicePixelRatio, top, 1 / devicePixelRatio, height - top);
      }
    }
  }
}
