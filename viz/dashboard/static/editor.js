// A meme's name and rule, as menus and as text. The menus write the text, and write.py reads the text into the menus.
import { h } from "./dom.js";

const NUMBER = / (N|P%)$/;
const FIRST_NUMBER = { N: 3, "P%": 30 };

const slotOf = (words) => words.match(NUMBER)?.[1];
const conditionOf = (words, negated = false) => ({ words, number: FIRST_NUMBER[slotOf(words)] ?? null, negated });

function spelt({ clauses, otherwise }) {
  const condition = ({ words, number, negated }) =>
    (negated ? "not " : "") + words.replace(NUMBER, (_, slot) => ` ${number ?? ""}${slot === "N" ? "" : "%"}`);
  const cases = clauses.map(({ answer, conditions }) => `${answer} when ${conditions.map(condition).join(" and ")}`);
  return [...cases, cases.length ? `otherwise ${otherwise}` : otherwise].join(", ");
}

export function render({ model, el }) {
  const editor = new Editor(model);
  el.append(editor.element);
  model.on("change:content", () => editor.update());
  editor.update();
}

class Editor {
  left = {}; // the last rule at each locus
  plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", oninput: () => this.send() };
  name = h("input", { type: "text", id: "meme-name", ...this.plain });
  text = h("textarea", { id: "meme-rule", rows: 2, ...this.plain });
  menus = h("div.menus", { role: "group", "aria-label": "The rule as menus" });
  element = h(
    "div.editor",
    {},
    h("div.line", {}, h("label", { for: "meme-name" }, "Name"), this.name),
    this.menus,
    h("label.muted", { for: "meme-rule" }, "Or type the rule"),
    this.text,
  );

  constructor(model) {
    this.model = model;
    this.edits = model.get("content").heard;
  }

  send() {
    this.model.send({ edit: ++this.edits, name: this.name.value, text: this.text.value });
  }

  update() {
    const content = this.model.get("content");
    if (content.heard < this.edits) return; // a late answer must not undo later typing
    for (const key of ["name", "text"]) if (this[key].value !== content[key]) this[key].value = content[key];
    const isOtherGame = JSON.stringify(content.loci) !== JSON.stringify(this.content?.loci);
    this.content = content;
    if (isOtherGame || (content.isRead && spelt(content.rule) !== spelt(this.rule))) {
      this.rule = structuredClone(content.rule);
      this.draw();
    }
  }

  /** A listener that changes the rule. */
  changing(change, redraws = true) {
    return ({ target }) => {
      change(target.value);
      this.text.value = spelt(this.rule);
      this.send();
      if (redraws) this.draw();
    };
  }

  menu(label, options, chosen, change) {
    const menu = h("select", { "aria-label": label, onchange: this.changing(change) }, options);
    menu.value = chosen;
    return menu;
  }

  button(text, label, change, kind = "link") {
    return h(`button.${kind}`, { type: "button", "aria-label": label, onclick: this.changing(change) }, text);
  }

  draw() {
    const { rule, content } = this;
    const focused = this.menus.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
    this.locus = content.loci.find(({ name }) => name === rule.locus);
    const group = (game) =>
      h(
        "optgroup",
        { label: game },
        content.loci.filter((locus) => locus.game === game).map(({ name, label }) => h("option", { value: name }, label)),
      );
    const games = [...new Set(content.loci.map(({ game }) => game))];
    const loci = this.menu("Locus", games.map(group), rule.locus, (name) => this.moveTo(name));
    const add = this.button("Add a clause", "Add a clause", () => rule.clauses.push(this.newClause()));
    this.menus.replaceChildren(
      h("div.line", {}, h("span.lead", {}, "Locus"), loci),
      ...rule.clauses.map((clause, number) => this.clause(clause, number)),
      h(
        "div.line",
        {},
        h("span", {}, rule.clauses.length ? "otherwise" : "always"),
        this.answer("Last answer", rule.otherwise, (word) => (rule.otherwise = word)),
        rule.clauses.length < content.mostClauses && add,
      ),
    );
    const controls = [...this.menus.querySelectorAll("[aria-label]")];
    if (focused) (controls.find((control) => control.getAttribute("aria-label") === focused) ?? loci).focus();
  }

  answer(label, chosen, change) {
    const options = this.locus.answers.map(([word, plainly]) => h("option", { value: word, title: plainly }, word));
    return this.menu(label, options, chosen, change);
  }

  clause(clause, index) {
    const { clauses } = this.rule;
    const { conditions } = clause;
    const place = `clause ${index + 1}`;
    const raise = () => clauses.splice(index - 1, 2, clause, clauses[index - 1]);
    return h(
      "div.clause",
      {},
      h(
        "div.line",
        {},
        this.answer(`Answer of ${place}`, clause.answer, (word) => (clause.answer = word)),
        conditions.length < this.content.mostConditions &&
          this.button("and…", `Add a condition to ${place}`, () => conditions.push(this.newCondition(conditions))),
        index > 0 && this.button("↑", `Move ${place} up`, raise, "sign"),
      ),
      conditions.map((_, number) => this.condition(clause, number, place)),
    );
  }

  /** A clause goes with its last condition. */
  condition(clause, index, place) {
    const { conditions } = clause;
    const { words, number, negated } = conditions[index];
    const label = `condition ${index + 1} of ${place}`;
    const options = ["", "not "].flatMap((not) =>
      this.locus.questions.map((each) => h("option", { value: not + each }, not + each.replace(NUMBER, " …"))),
    );
    const choose = (value) => {
      const chosen = conditionOf(value.replace(/^not /, ""), value.startsWith("not "));
      conditions[index] = slotOf(chosen.words) === slotOf(words) ? { ...chosen, number: conditions[index].number } : chosen;
    };
    const remove = () => {
      conditions.splice(index, 1);
      this.rule.clauses = this.rule.clauses.filter((each) => each.conditions.length);
    };
    const oninput = this.changing((value) => (conditions[index].number = value), false);
    return h(
      "div.line",
      {},
      h("span.lead", {}, index ? "and" : "when"),
      this.menu(`C${label.slice(1)}`, options, (negated ? "not " : "") + words, choose),
      slotOf(words) &&
        h("input.number", { type: "text", inputmode: "decimal", "aria-label": `Number in ${label}`, value: number, oninput }),
      slotOf(words) === "P%" && "%",
      this.button("×", `Remove ${label}`, remove, "sign"),
    );
  }

  newCondition(others) {
    const { questions } = this.locus;
    return conditionOf(questions.find((words) => !others.some((other) => other.words === words)) ?? questions[0]);
  }

  newClause() {
    const [answer] = this.locus.answers.find(([word]) => word !== this.rule.otherwise);
    return { answer, conditions: [this.newCondition(this.rule.clauses.flatMap(({ conditions }) => conditions))] };
  }

  /** The conditions stay, as far as the other locus can ask them. A locus that was left gets its rule back. */
  moveTo(name) {
    this.left[this.rule.locus] = this.rule;
    if (this.left[name]) return void (this.rule = this.left[name]);
    const { answers, questions } = this.content.loci.find((locus) => locus.name === name);
    const clauses = this.rule.clauses
      .map(({ conditions }) => ({
        answer: answers[1][0],
        conditions: conditions.filter(({ words }) => questions.includes(words)),
      }))
      .filter(({ conditions }) => conditions.length);
    this.rule = { locus: name, clauses, otherwise: answers[0][0] };
  }
}
