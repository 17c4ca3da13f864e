// What the browser knows of a run: its description, its present frame, and its rows so far.
import { bytesOf } from "./dom.js";

const TYPES = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** A message with its buffers as typed arrays, under the names that stage.py gave them. */
export function unpack(message, buffers) {
  const arrays = message.arrays.map(([name, type], number) => [name, new TYPES[type](bytesOf(buffers[number]))]);
  return { ...message, ...Object.fromEntries(arrays) };
}

/** A table with a row for each step. `edition` rises whenever rows that it held are replaced. */
export class Rows {
  length = 0;
  edition = 0;
  numbers = new Float32Array(0);

  constructor(width) {
    this.width = width;
  }

  write(first, numbers) {
    const end = first * this.width + numbers.length;
    if (first < this.length) this.edition++;
    if (end > this.numbers.length) {
      const larger = new Float32Array(2 * end);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.numbers.set(numbers, first * this.width);
    this.length = end / this.width;
  }

  at(step, column) {
    return step < this.length ? this.numbers[step * this.width + column] : NaN;
  }
}

export class Run {
  horizon = 1; // the last step on the charts
  marks = [];
  overallName = "everyone";
  pinnedName = "pinned run";
  frame = null;
  invented = []; // the invented memes that have taken hold or were planted. They join their loci, before "other".
  news = [];
  holdings = []; // by step: for each invented meme that is then shown, its holders by society and audience

  constructor(description) {
    Object.assign(this, description);
    this.memeCount = this.games.flatMap((game) => game.loci).flatMap((locus) => locus.memes).length;
    this.games.forEach(({ loci }, game) =>
      loci.forEach(({ memes }, locus) => memes.forEach((meme) => Object.assign(meme, { game, locus }))),
    );
    this.hasBorder = this.societies.every((society) => society.size);
    this.shares = new Rows(4 * this.memeCount);
    for (const name of ["measures", "pinned", "low", "high"]) this[name] = new Rows(this.columns.length);
  }

  take(frame) {
    this.frame = frame;
    for (const name of ["ties", "marks"]) this[name] = frame[name] ?? this[name];
    this.horizon = Math.max(this.horizon, frame.steps, frame.step);
    this.takeRows(frame);
  }

  takeRows(frame) {
    if (frame.measures)
      for (const name of ["measures", "shares"]) this[name].write(frame.firstRow, frame[name]);
    if (frame.holdings) this.takeInventions(frame);
    if (frame.pinned) this.pinned.write(frame.firstPinnedRow, frame.pinned);
    if (frame.low) for (const name of ["low", "high"]) this[name].write(0, frame[name]);
  }

  takeInventions({ firstRow, newMemes, news, holdings }) {
    const rivals = ({ game, locus }) => this.games[game].loci[locus].memes;
    while (this.invented.at(-1)?.since >= firstRow) rivals(this.invented.pop()).splice(-2, 1);
    for (const meme of newMemes) rivals(meme).splice(-1, 0, meme);
    this.invented.push(...newMemes);
    this.news = [...this.news.filter(({ step }) => step < firstRow), ...news];
    this.holdings.length = firstRow;
    for (let at = 0; at < holdings.length; at += 5) {
      const [step, place, society, audience, holders] = holdings.subarray(at, at + 5);
      const [shown, meme] = [(this.holdings[step] ??= new Map()), this.invented[place]];
      if (!shown.has(meme)) shown.set(meme, [0, 0, 0, 0]);
      shown.get(meme)[2 * society + audience] = holders;
    }
  }

  /** The invented memes that a view shows by name at a step. */
  shownAt(step, { game, locus, audience }) {
    return [...(this.holdings[step] ?? [])]
      .filter(([meme, holders]) => meme.game === game && meme.locus === locus && holders[audience] + holders[2 + audience])
      .map(([meme]) => meme);
  }

  /** A page keeps only some rows of a long run, and says here which steps they are. */
  stepAt(row) {
    return row;
  }

  get isCompared() {
    return this.pinned.length > 0 || this.low.length > 0;
  }

  share(step, society, audience, meme) {
    const [cell, { size }] = [2 * society + audience, this.societies[society]];
    const holders = (invented) => this.holdings[step]?.get(invented)?.[cell] ?? 0;
    if (meme.invented) return holders(meme) / size;
    const share = this.shares.at(step, cell * this.memeCount + meme.number);
    if (!meme.gathers) return share;
    const named = this.shownAt(step, { ...meme, audience }).reduce((sum, each) => sum + holders(each), 0);
    return (Math.round(share * size) - named) / size;
  }

  overallShare(audience, meme) {
    const [a, b] = this.societies.map(
      ({ size }, side) => size && size * this.share(this.frame.step, side, audience, meme),
    );
    return (a + b) / (this.societies[0].size + this.societies[1].size);
  }

  crosses(tie) {
    return this.society[this.ties[2 * tie]] !== this.society[this.ties[2 * tie + 1]];
  }

  nameOf(agent) {
    return this.names?.[agent] ?? `Agent ${agent}`;
  }

  /** The place, in its locus, of the meme that a view shows for an agent. */
  memeOf(agent, { game, locus, audience }) {
    const strategy = this.frame.memes[2 * (agent * this.games.length + game) + audience];
    const { loci } = this.games[game];
    const { memes, memeOf } = loci[locus];
    if (!memes.at(-1).gathers) return memeOf[strategy];
    const number = this.frame[`held${game}`][(2 * agent + audience) * loci.length + locus];
    if (number === memeOf[strategy]) return number;
    return this.placesOfShown({ game, locus, audience }).get(number) ?? memes.length - 1;
  }

  /** By their numbers. They are worked out once for each frame and view. */
  placesOfShown(view) {
    const { memes } = this.games[view.game].loci[view.locus];
    const place = (meme) => [meme.invented, memes.indexOf(meme)];
    const kept = ((this.frame.places ??= {})[memes.at(-1).number] ??= []);
    return (kept[view.audience] ??= new Map(this.shownAt(this.frame.step, view).map(place)));
  }

  /** The lowest and highest payoff of the present step, widened to whole numbers. */
  payoffRange() {
    let [low, high] = [0, 1];
    for (const payoff of this.frame.payoff) {
      if (payoff < low) low = payoff;
      if (payoff > high) high = payoff;
    }
    return [Math.floor(low), Math.ceil(high)];
  }
}
