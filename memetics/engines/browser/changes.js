// A packed run as a reader has changed it, and its token. knobs.py worked out what each choice does.

/**
 * `changes` may have `knobs`, such as { mutation: "0.1", "pool:signal": "honest" }; a new `seed`, on the same
 * graph; and `plants`, each with a `step`, `strategy`, `count`, and perhaps `where` and `zealots`.
 * The run's `edits` are left for its memory.
 */
export function changed(packed, { knobs = {}, seed, plants = [] } = {}) {
  const run = { ...packed, edits: [] };
  for (const name of ["pairs", "lasting", "phases", "events"]) run[name] = structuredClone(packed[name]);
  for (const [name, text] of Object.entries(knobs)) turn(run, name, text);
  if (run.pool) {
    const loci = Object.entries(run.pool).map(([name, { own, usual }]) => ({ now: knobs[name] ?? own, usual }));
    run.pairs.pool = loci.flatMap(({ now, usual }) => (now === usual ? [] : now)).join(",") || null;
  }
  if (seed !== undefined && `${seed}` !== run.pairs.seed) {
    if (!Number.isSafeInteger(seed) || seed < 0) throw new RangeError(`${seed} is no seed.`);
    if (run.graphHasSeed) run.pairs.graph_seed ??= run.pairs.seed;
    run.pairs.seed = `${seed}`;
    for (const { world } of run.phases) world[0].seed = `${seed}`;
  }
  for (const each of plants) plant(run, each);
  return run;
}

function turn(run, name, text) {
  const choice = run.knobs?.[name]?.[text];
  if (!choice) throw new RangeError(`This page cannot set ${name} to ${text}.`);
  Object.assign(run.pairs, choice.pairs);
  for (const [[phase, ...way], place, value] of choice.edits) {
    const owner = way.slice(0, -1).reduce((part, key) => part[key], run.phases[phase].world);
    if (place === null) owner[way.at(-1)] = value;
    else run.edits.push([owner[way.at(-1)], place, value]);
  }
}

function plant(run, { step, strategy, count, where = "lot", zealots = false }) {
  const game = run.strategies.findIndex((names) => names.includes(strategy));
  const isWithin = (number, low, high) => Number.isInteger(number) && low <= number && number <= high;
  const kind = run.plant.where.slice(0, -1).indexOf(where);
  if (game < 0 || kind < 0 || !isWithin(step, 0, run.steps) || !isWithin(count, 1, run.lasting.state.society.shape[0]))
    throw new RangeError(`This page cannot plant ${strategy} in ${count} agents at step ${step}.`);
  const kin = run.strategies[game].indexOf(strategy);
  const number = run.events.filter((event) => event.step === step && event.placings).length;
  const placing = { ...run.plant.placing, zealots };
  const numbers = { step, number, where: kind, society: -1, many: count, game, kin, stranger: kin };
  for (const [name, value] of Object.entries(numbers)) placing[name] = `${value}`;
  run.events.push({ step, agents: [], placings: [placing], sets: false, payoff: null });
  run.events.sort((one, other) => one.step - other.step);
  const text = `${step}:plant=${strategy}:count=${count}${kind ? `:where=${where}` : ""}${zealots ? ":zealots" : ""}`;
  run.pairs.events = run.pairs.events ? `${run.pairs.events};${text}` : text;
}

export function tokenOf({ pairs }, digest) {
  const given = Object.entries({ ...pairs, digest }).filter(([, value]) => value != null);
  return `memetics:${given.map((pair) => pair.join("=")).join("&")}`;
}
