// A run in the browser. The engine does all that the model does; this hands it the events, and keeps the digest.
import { changed, tokenOf } from "./changes.js";
import { flattened, Memory } from "./memory.js";
import { sizeOf } from "./pack.js";
import { ascii, sha256, shortDigest } from "./sha256.js";

const [LIST_NEIGHBOURS, PLACE, BEGIN_STEP, HOLD_BOUT] = [0n, 1n, 2n, 3n]; // as in world.py

/** A promise of a packed run at step 0, with a reader's changes if there are any. */
export async function start(pack, key, changes) {
  const run = changed(pack.runs[key], changes);
  const memory = new Memory(pack, [run.lasting, run.phases.map(({ world }) => world)]);
  for (const [array, place, value] of run.edits)
    memory.view(array)[place] = array.dtype === "int64" ? BigInt(value) : Number(value);
  const entries = new Map();
  for (const { engine } of run.phases)
    if (!entries.has(engine)) entries.set(engine, await memory.entryOf(await pack.engine(engine)));
  return new Running(run, memory, entries, pack.array(run.digested));
}

class Running {
  step = 0;
  #phase = -1;
  #event = 0;

  constructor(run, memory, entries, digested) {
    Object.assign(this, { run, memory, entries, digested, steps: run.steps });
    const { state, tally, line } = run.lasting;
    /** Views of the arrays in dynamics/state.py, each flat. They change as the run goes on. */
    this.state = Object.fromEntries(Object.entries(state).map(([name, array]) => [name, memory.view(array)]));
    [this.agents, this.rows] = state.memes.shape;
    this.games = state.deceived.shape[0];
    this.line = memory.view(line.agents);
    // The parts of the tally lie end to end. Each number is read as its two halves.
    const width = Object.values(tally).reduce((sum, part) => sum + sizeOf(part), 0);
    this.tally = memory.view({ ...tally.counts, dtype: "int32", shape: [2 * width] });
    this.counts = new Int32Array(2 * digested.length);
    this.noPlacing = flattened(run.plant.placing);

    const { ties, society } = this.state;
    this.hash = ascii(shortDigest(sha256(ascii(`${this.agents} ${ties.length / 2} `), ties, society)));
    this.#nextPhase();
    this.#act(LIST_NEIGHBOURS);
    for (const placing of run.start) this.#act(PLACE, flattened(placing));
    this.#finishStep(null);
  }

  get isOver() {
    return this.step >= this.steps;
  }

  get digest() {
    return shortDigest(this.hash);
  }

  /** The token that `memetics run` repeats. It has a digest once the run is over. */
  get token() {
    return tokenOf(this.run, this.isOver ? this.digest : null);
  }

  advance() {
    this.step++;
    const before = this.settings.shunning ? this.state.ties.slice() : null;
    this.#act(BEGIN_STEP);
    this.#finishStep(before && moves(this.step, before, this.state.ties));
  }

  /** This step's value of a subject from subjects.py. A share of nothing is NaN. */
  value({ above, below, inUnits, invented }) {
    const part = invented ? this.#holders(invented) : this.sum(above);
    const whole = below ? this.sum(below) : 1;
    return whole ? part / whole / (inUnits ? this.settings.unit : 1) : NaN;
  }

  sum(places) {
    let sum = 0;
    for (const place of places) sum += (this.tally[2 * place] >>> 0) + this.tally[2 * place + 1] * 2 ** 32;
    return sum;
  }

  #holders({ row, meme, societies, audiences }) {
    const { memes, society } = this.state;
    let holders = 0;
    for (let agent = 0; agent < this.agents; agent++)
      if (societies.includes(society[agent]))
        for (const audience of audiences) holders += memes[2 * (agent * this.rows + row) + audience] === meme;
    return holders;
  }

  #act(deed, placing = this.noPlacing) {
    this.entry.call([deed, BigInt(this.step), ...this.world, ...placing]);
  }

  #nextPhase() {
    const { engine, world } = this.run.phases[++this.#phase];
    if (this.entry !== this.entries.get(engine)) (this.entry = this.entries.get(engine)).restore();
    this.settings = world[0];
    this.world = flattened([this.run.lasting, world]);
  }

  #finishStep(moved) {
    const { events } = this.run;
    const first = this.#event;
    for (; events[this.#event]?.step === this.step; this.#event++) {
      const { sets, agents, placings = [] } = events[this.#event];
      if (sets) this.#nextPhase();
      this.line.set(agents.map(BigInt));
      for (const placing of placings) this.#act(PLACE, flattened(placing));
    }
    this.tally.fill(0);
    this.#act(HOLD_BOUT);
    this.digested.forEach((place, n) => {
      this.counts[2 * n] = this.tally[2 * place];
      this.counts[2 * n + 1] = this.tally[2 * place + 1];
    });
    this.hash = sha256(this.hash, this.#tellingRows(), this.counts, ...(moved ? [moved] : []));
    for (const { agents, payoff } of events.slice(first, this.#event))
      if (payoff !== null) for (const agent of agents) this.state.payoff[agent] = payoff;
  }

  /** As in history.py: invention's rows count only while they hold something. */
  #tellingRows() {
    const { rows, games, state } = this;
    const isGames = (_, place) => (place >> 1) % rows < games;
    const isAllTelling = rows === games || state.memes.some((meme, place) => meme && !isGames(meme, place));
    return isAllTelling ? state.memes : state.memes.filter(isGames);
  }
}

/** A row of step, tie and its two agents for each tie that moved. */
function moves(step, before, after) {
  const rows = [];
  for (let end = 0; end < after.length; end += 2)
    if (before[end] !== after[end] || before[end + 1] !== after[end + 1])
      rows.push(step, end / 2, after[end], after[end + 1]);
  return Int32Array.from(rows);
}
