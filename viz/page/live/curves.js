// The curve in an opened note: a claim's subject over time, with the cited point or window marked.
import { MeasureChart } from "../../drawing/charts.js";
import { h, setText } from "../../drawing/dom.js";
import { Rows } from "../../drawing/run.js";
import { readToken, statistic } from "../static/claims.js";
import { shadowOf, watchCanvases } from "./shadow.js";

const COLOURS = ["var(--accent)", "var(--caution)"];
const MOST_DOTS = 100; // of one side

export function enliven(root, lab) {
  const made = new Map();
  const seriesOf = (key, subject) => {
    const name = JSON.stringify([key, subject]);
    if (!made.has(name)) made.set(name, lab.finish(key, [subject], { urgent: true }).then(({ series }) => series[0]));
    return made.get(name);
  };
  root.addEventListener("memetics-opened", async ({ target }) => {
    const pack = await lab.pack;
    for (const host of target.querySelectorAll(".memetics-curve")) if (!host.shadowRoot) draw(host, pack, seriesOf);
  });
}

async function draw(host, pack, seriesOf) {
  const { token, claim } = host.dataset;
  const { evidence } = readToken(pack, token);
  const question = evidence?.questions[claim];
  if (!question?.sides || Object.hasOwn(pack.data.unrepeated, token)) return;
  const words = h("p.muted", { role: "status" });
  const element = h("div.curve", {}, words);
  shadowOf(host, pack).append(element);
  let [done, all] = [0, evidence.runs.flat().length];
  const tell = () => setText(words, all > 1 ? `Making the runs… ${done} of ${all}` : "Making the run…");
  const make = (key, side) => seriesOf(key, question.sides[side].subject).then((series) => (done++, tell(), series));
  tell();
  try {
    const rows = await Promise.all(evidence.runs.map((row) => Promise.all(row.map(make))));
    const curve = new Curve(question, rows);
    element.prepend(curve.element);
    setText(words, explanation(question, rows.length));
    watchCanvases(() => curve.canvas.clientWidth && (curve.reset(), curve.draw()))([curve.canvas]);
  } catch (error) {
    element.replaceChildren(h("p.muted", {}, `The curve could not be drawn. ${error.message}`));
  }
}

const meanOf = (values) => statistic("mean", values, [0, values.length - 1]);
const isExtreme = ({ statistic }) => /^(peak|low)/.test(statistic);

class Curve extends MeasureChart {
  /** `rows` has the subject's series by seed and side. */
  constructor(question, rows) {
    const { sides, title, isShare } = question;
    const steps = Math.max(...rows[0].map(({ length }) => length));
    const [measures, none] = [new Rows(sides.length), new Rows(1)];
    for (let step = 0; step < steps; step++)
      measures.write(step, sides.map((_, side) => meanOf(rows.map((row) => row[side][step] ?? NaN))));
    const run = {
      measures,
      pinned: none,
      low: none,
      high: none,
      columns: sides.map((_, side) => side),
      horizon: steps - 1 || 1,
      frame: { step: steps - 1 },
      marks: sides.flatMap(({ events }) => events).map(([step, words]) => [step, `Step ${step}: ${words}`]),
      stepAt: (row) => Math.min(row, steps - 1),
    };
    const lines = sides.map(({ label }, side) => [side, label, COLOURS[side]]);
    super(run, {}, { title, isShare, lines, columns: run.columns, sided: false }, () => {});
    const keyOf = ([, label, colour]) => h("span", {}, h("i.stroke", { style: `color: ${colour}` }), label);
    this.readings.replaceChildren(...(sides.length > 1 ? lines.map(keyOf) : []));
    this.cited = sides.map((_, side) => citedOn(question, rows, side));
  }

  extent(starts) {
    const values = this.cited.flatMap(({ dots }) => dots.map(([, value]) => value));
    const [low, high] = super.extent(starts);
    return [Math.min(low, ...values), Math.max(high, ...values)];
  }

  drawMarks() {
    super.drawMarks();
    const x = (step) => `${(100 * step) / this.run.horizon}%`;
    this.cited.forEach(({ first, last, dots, level, isAlone }, side) => {
      const colour = this.cited.length > 1 ? COLOURS[side] : "var(--ink)";
      const mark = (kind, style) => this.marks.append(h(`i.${kind}`, { style: `color: ${colour}; ${style}` }));
      const span = `left: ${x(first)}; width: ${x(last - first)};`;
      if (last > first && last - first < this.run.horizon) mark("window", span);
      for (const [step, value] of dots) mark(isAlone ? "point" : "point.faint", `left: ${x(step)}; top: ${this.y(value)}px`);
      if (!Number.isNaN(level)) mark("level", `${span} top: ${this.y(level)}px`);
    });
  }
}

/** What is marked on one side: the dots that were read off, and the level of their mean. */
function citedOn(question, rows, side) {
  const name = question.statistic.replace("-step", "");
  const of = (row, its, kind = name) => statistic(kind, row[its], question.sides[its].window);
  const counted = rows.filter((row) => row.every((_, its) => !Number.isNaN(of(row, its))));
  const [first, last] = question.sides[side].window;
  const mean = meanOf(counted.map((row) => of(row, side)));
  if (!isExtreme(question)) {
    const isPoint = first === last && !Number.isNaN(mean);
    return { first, last, dots: isPoint ? [[first, mean]] : [], level: isPoint ? NaN : mean, isAlone: true };
  }
  const dots = counted.slice(0, MOST_DOTS).map((row) => [of(row, side, `${name}-step`), of(row, side)]);
  const hasLevel = rows.length > 1 && name === question.statistic;
  return { first, last, dots, level: hasLevel ? mean : NaN, isAlone: rows.length === 1 };
}

function explanation(question, seeds) {
  const [first, last] = question.sides[0].window;
  const isOne = question.sides.length === 1;
  const curve = seeds > 1 ? `${isOne ? "The" : "Each"} curve is the mean of ${seeds.toLocaleString("en")} seeds. ` : "";
  const [dot, line] = isOne ? ["The dot marks", "The dashed line is"] : ["The dots mark", "The dashed lines are"];
  const extreme = question.statistic.startsWith("peak") ? "peak" : "low point";
  if (!isExtreme(question)) return curve + (first === last ? `${dot} the cited step.` : `${line} the mean over the cited steps.`);
  if (seeds === 1) return `${dot} the ${extreme}.`;
  const mean = question.statistic.endsWith("-step") ? "" : ` ${line} the mean of those.`;
  return `${curve}Each dot is one run’s own ${extreme}.${mean}`;
}
