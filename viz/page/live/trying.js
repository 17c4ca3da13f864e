// "Try it yourself": the reader's changes to a run, and the token of what they made. See choices.py.
import { percent } from "../../drawing/canvas.js";
import { capital, explained, h, setText } from "../../drawing/dom.js";

const button = (label, onclick, kind = "button") => h(`button.${kind}`, { type: "button", onclick }, label);
const menu = (label, options) => h("select", { "aria-label": label }, options.map(([value, text]) => h("option", { value }, text)));
const whole = (min, max, value) => h("input", { type: "number", required: true, min, max, value });
const group = (title, ...parts) => h("fieldset", {}, h("legend", {}, title), ...parts);

export class Trying {
  changes = { knobs: {}, plants: [] };
  refreshers = []; // each makes one control show the changes

  status = h("p.status", { role: "status" });
  back = button("Back to the author’s run", () => this.set({}));
  toss = button("Toss the coins anew", () => this.change({ seed: this.newSeed() }));
  actions = h("div.row", {}, this.toss, this.back);
  plants = h("ul.plants");
  warning = h("span.problem", { role: "alert" });
  command = h("code");
  copied = h("span.muted", { role: "status" });

  /** `packed` is the run as the engine takes it. `onChange` gets the changes, or null for the author's run. */
  constructor(figure, packed, onChange) {
    Object.assign(this, figure.choices, { figure, packed, onChange });
    const loci = figure.description.games.flatMap((game) => game.loci).filter(({ name }) => this.pools[`pool:${name}`]);
    const copies = [["token", () => this.token], ["command", () => this.command.textContent]];
    this.repeat = h(
      "div.repeat",
      { hidden: true },
      h("p.muted", {}, `With Memetics installed, this repeats your run${this.hasOwnGraph ? ", given the author’s graph" : ""}:`),
      this.command,
      h("div.row", {}, copies.map(([name, text]) => button(`Copy the ${name}`, () => this.copy(text()))), this.copied),
    );
    this.panel = h(
      "details",
      {},
      h("summary", {}, "Try it yourself"),
      this.actions,
      loci.length > 0 && group("The pool: the memes that a mutation can bring", loci.map((locus) => this.pool(locus))),
      this.knobs.length > 0 && group("Move a parameter", h("div.knobs", {}, this.knobs.map((knob) => this.knob(knob)))),
      group("Plant a meme", this.planting(), this.plants),
      this.repeat,
    );
    this.outcomes = figure.late.measures.map(() => h("p.outcome", { "aria-live": "polite" }));
    this.element = h("div.trying", {}, this.status, this.outcomes, this.panel);
    this.refresh();
  }

  knob({ name, label, help, own, values }) {
    const value = () => values[slider.value];
    const [reading, note] = [h("b"), h("span.muted")];
    const tell = () => {
      setText(reading, (slider.ariaValueText = value()));
      setText(note, value() === own ? "" : `(author: ${own})`);
    };
    const slider = h("input", { type: "range", min: 0, max: values.length - 1, "aria-label": label, oninput: tell });
    slider.onchange = () => this.turn(name, value());
    this.refreshers.push(() => ((slider.value = values.indexOf(this.changes.knobs[name] ?? own)), tell()));
    return h("label.knob", {}, h("span", {}, label, " ", reading, " ", note), slider, h("small.muted", {}, help));
  }

  pool(locus) {
    const name = `pool:${locus.name}`;
    const { own, values } = this.pools[name];
    const memes = locus.memes.filter((meme) => values.includes(meme.name));
    const boxes = memes.map((meme) => h("input", { type: "checkbox", value: meme.name, onchange: () => choose() }));
    const choose = () => {
      const ticked = `${boxes.filter(({ checked }) => checked).map(({ value }) => value).sort()}`;
      const choice = values.find((each) => `${each.split(",").sort()}` === ticked);
      if (choice) return this.turn(name, choice);
      this.refresh();
      setText(this.warning, `The pool needs at least one ${locus.name} meme.`);
      row.append(this.warning);
    };
    this.refreshers.push(() => {
      for (const box of boxes) box.checked = (this.changes.knobs[name] ?? own).split(",").includes(box.value);
    });
    const labelOf = (meme, n) => h("label", { "data-tip": meme.tip }, boxes[n], meme.name);
    const row = h("div.row.pool", {}, h("span.muted", explained(locus.tip), locus.name), memes.map(labelOf));
    return row;
  }

  planting() {
    const { description, steps, view } = this.figure;
    const agents = description.societies.reduce((sum, { size }) => sum + size, 0);
    const game = menu("Game", description.games.map(({ title }, number) => [number, title]));
    const memes = h("span.row");
    const offer = () => {
      const named = (locus) => locus.memes.filter((meme) => !meme.gathers).map(({ name }, number) => [number, name]);
      const menus = description.games[game.value].loci.map((locus) => menu(`The planted ${locus.name}`, named(locus)));
      memes.replaceChildren(...menus);
    };
    Object.assign(game, { value: view.game, hidden: description.games.length < 2, onchange: offer });
    offer();
    const [count, step] = [whole(1, agents, Math.ceil(agents / 20)), whole(0, steps, Math.floor(steps / 2))];
    const where = menu("Which agents", Object.entries(this.places));
    const zealots = h("input", { type: "checkbox" });
    const plant = () => {
      if (![count, step].every((input) => input.reportValidity())) return;
      const chosen = `${[...memes.children].map(({ value }) => value)}`;
      const strategy = this.packed.strategies[game.value][this.strategies[game.value].findIndex((each) => `${each}` === chosen)];
      const whom = `${+count.value} ${zealots.checked ? "zealot" : "agent"}${+count.value > 1 ? "s" : ""}`;
      const words = `${strategy} planted in ${whom} ${this.places[where.value]}`;
      const added = { step: +step.value, strategy, count: +count.value, where: where.value, zealots: zealots.checked, words };
      const others = this.changes.plants.filter((each) => each.step !== added.step || each.words !== words);
      this.change({ plants: [...others, added] });
    };
    this.plantButton = button("Plant", plant);
    const asZealots = h("label", { "data-tip": description.glossary.zealot }, zealots, "as zealots");
    const parts = [h("label", {}, "in", count, "agents"), where, h("label", {}, "at step", step), asZealots];
    return h("div.row", {}, game, memes, parts, this.plantButton);
  }

  /** A button for a link in the essay. */
  suggest(words, knobs) {
    this.toss.before(button(capital(words), () => this.set(knobs)));
  }

  newSeed() {
    const seed = Math.floor(Math.random() * 1e6);
    return [this.changes.seed, +this.packed.pairs.seed].includes(seed) ? this.newSeed() : seed;
  }

  turn(name, text) {
    const knobs = { ...this.changes.knobs, [name]: text };
    if (text === (this.pools[name] ?? this.knobs.find((knob) => knob.name === name)).own) delete knobs[name];
    this.change({ knobs });
  }

  /** The author's run with these knobs, and no other change. */
  set(knobs) {
    this.change({ knobs, plants: [], seed: undefined });
  }

  change(changes) {
    this.changes = { ...this.changes, ...changes };
    this.refresh();
    this.onChange(this.inWords().length ? this.changes : null);
  }

  inWords() {
    const { knobs, seed, plants } = this.changes;
    const lacking = (one, other) => one.split(",").filter((meme) => !other.split(",").includes(meme));
    const pooled = (pick) => Object.entries(this.pools).flatMap(([name, { own }]) => pick(own, knobs[name] ?? own));
    const [out, added] = [pooled(lacking), pooled((own, now) => lacking(now, own))];
    const listed = (memes) => new Intl.ListFormat("en-GB").format(memes.map((meme) => `“${meme}”`));
    return [
      ...this.knobs.filter(({ name }) => name in knobs).map(({ name, label }) => `${label[0].toLowerCase()}${label.slice(1)} at ${knobs[name]}`),
      out.length && `${listed(out)} out of the pool`,
      added.length && `${listed(added)} in the pool`,
      ...plants.map(({ step, words }) => `${words} at step ${step}`),
      seed !== undefined && `new luck (seed ${seed}) on the same graph`,
    ].filter(Boolean);
  }

  refresh() {
    const { plants } = this.changes;
    const words = this.inWords();
    const remove = (plant) => (this.change({ plants: plants.filter((each) => each !== plant) }), this.plantButton.focus());
    const item = (plant) => h("li", {}, `Step ${plant.step}: ${plant.words} `, button("Remove", () => remove(plant), "link"));
    for (const refresher of this.refreshers) refresher();
    this.warning.remove();
    this.plants.replaceChildren(...plants.map(item));
    this.repeat.hidden = !words.length;
    setText(this.status, words.length ? `Your run: ${words.join("; ")}.` : "This is the author’s run.");
    this.status.title = this.status.textContent;
    this.status.classList.toggle("changed", words.length > 0);
    this.tell(null);
  }

  /** The reader's film once it has ended, or null while their run is being made. */
  tell(film) {
    const token = (this.token = film?.running.token);
    this.outcomes.forEach((line, number) => setText(line, film ? this.compared(number, film.lateMeans[number]) : ""));
    setText(this.command, token ? `memetics run "${token}"${this.hasOwnGraph ? " --graph FILE" : ""}` : "Making your run…");
    setText(this.copied, "");
    for (const each of this.repeat.querySelectorAll("button")) each.disabled = !token;
  }

  compared(number, mean) {
    const { window, measures } = this.figure.late;
    const { title, isShare, authors } = measures[number];
    const [first, last] = window.map((step) => step.toLocaleString("en"));
    const written = (value) => (Number.isNaN(value) ? "no value" : isShare ? percent(value) : value.toFixed(2));
    const when = first === last ? `at step ${last}` : `averaged over steps ${first} to ${last}`;
    return `${title}, ${when}: ${written(mean)} in your run, ${written(authors ?? NaN)} in the author’s.`;
  }

  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      setText(this.copied, "Copied.");
    } catch {
      setText(this.copied, "This browser does not let the page copy. Select the text above, and copy that.");
    }
  }
}
