// The invented memes of a run that the page makes, in the form that the dashboard's server sends them.

export class Inventions {
  known = new Map(); // by locus and number: the place among those that have taken hold

  constructor(pack, inventing, run) {
    const tableOf = ({ memes }) => new TextDecoder().decode(pack.array(memes)).split("\n").map((line) => line.split("\t"));
    Object.assign(this, inventing, { run, tables: inventing.loci.map(tableOf) });
  }

  /** The memes that take hold at this row, and the holders of the few that are shown by name. */
  rowOf(running, row) {
    const { run, known } = this;
    const [newMemes, holdings] = [[], []];
    this.loci.forEach((locus, n) => {
      const keyOf = (number) => `${n} ${number}`;
      const counts = [0, 1].map((audience) => this.count(running, locus.row, audience));
      for (const { number, all } of counts.slice(0, 1 + run.hasBorder).flat())
        if (all / running.agents >= this.takesHold && !known.has(keyOf(number))) {
          known.set(keyOf(number), known.size);
          newMemes.push({ since: row, ...this.described(n, number) });
        }
      counts.forEach((memes, audience) => {
        for (const { number, holders } of memes.filter(({ number }) => known.has(keyOf(number))).slice(0, run.mostInvented))
          holders.forEach((count, society) => holdings.push(row, known.get(keyOf(number)), society, audience, count));
      });
    });
    return { newMemes, news: [], holdings: Int32Array.from(holdings) };
  }

  /** Each invented meme's holders by society, the most held first. */
  count({ state, agents, rows }, row, audience) {
    const counts = new Map();
    for (let agent = 0; agent < agents; agent++) {
      const number = state.memes[2 * (agent * rows + row) + audience];
      if (!number) continue;
      if (!counts.has(number)) counts.set(number, { number, all: 0, holders: [0, 0] });
      counts.get(number).all++;
      counts.get(number).holders[state.society[agent]]++;
    }
    return [...counts.values()].sort((one, other) => other.all - one.all);
  }

  described(n, invented) {
    const [name, colour, habit] = this.tables[n].map((line) => line[invented - this.first]);
    const { game, locus } = this.loci[n];
    return { game, locus, invented, name, colour, tip: `${this.holder}${habit}.` };
  }

  /** For each game that invents, the number of every meme by agent, audience and locus. */
  heldIn({ state, agents, rows }) {
    const held = {};
    for (const { game, locus, row } of this.loci) {
      const { loci } = this.run.games[game];
      const numbers = (held[`held${game}`] ??= new Int16Array(2 * agents * loci.length));
      for (let slot = 0; slot < 2 * agents; slot++) {
        const at = (its) => state.memes[2 * ((slot >> 1) * rows + its) + (slot & 1)];
        numbers[slot * loci.length + locus] = at(row) || loci[locus].memeOf[at(game)];
      }
    }
    return held;
  }
}
