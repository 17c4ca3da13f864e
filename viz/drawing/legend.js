// The choice of what the colours show, and the keys that explain the graph and the charts.
import { percent } from "./canvas.js";
import { linesOf } from "./charts.js";
import { explained, h, setText } from "./dom.js";

const MOST_IN_FULL = 6; // of more memes than this, the legend gives only the rules

/** A row of buttons, one of which is pressed. Each option is its label, its hint, and the view that it gives. */
function choices(label, options, view, onView) {
  const button = ([text, tip, change]) => {
    const isPressed = Object.entries(change).every(([key, value]) => view[key] === value);
    const attributes = { type: "button", "aria-pressed": `${isPressed}`, "data-tip": tip };
    return h("button", { ...attributes, onclick: () => onView(change) }, text);
  };
  return h("div.segments", { role: "group", "aria-label": label }, options.map(button));
}

export class Legend {
  shares = new Map();
  slots = []; // for the invented memes that are shown

  constructor(run, view, onView, onCopy) {
    Object.assign(this, { run, view, onCopy });
    const { glossary } = run;
    const game = run.games[view.game];
    const games = run.games.map(({ title }, number) => [title, null, { game: number }]);
    const loci = game.loci.map(({ name, tip }, locus) => [name, tip, { locus, byPayoff: false }]);
    if (run.hasPayoffs) loci.push(["payoff", glossary.payoff, { byPayoff: true }]);
    const audiences = [
      ["kin", glossary.kin, { audience: 0 }],
      ["strangers", glossary.stranger, { audience: 1 }],
    ];
    const whom = h("span.muted", explained(glossary.audience), "with");
    const controls = h(
      "div.row",
      {},
      games.length > 1 && choices("Game shown", games, view, onView),
      h("span.muted", {}, "Colour by"),
      choices("Colour by", loci, view, onView),
      run.hasAudiences && h("div.row", {}, whom, choices("Audience", audiences, view, onView)),
    );
    const keys = run.invents ? this.briefKeys() : game.loci[view.locus].memes.map((meme) => this.keyOf(meme));
    const kind = run.invents ? "div.keys.brief" : keys.length > MOST_IN_FULL ? "div.keys.many" : "div.keys";
    this.element = h(
      "div.legend",
      {},
      controls,
      h(kind, {}, view.byPayoff && this.ramp(), keys),
      game.houseRules && h("p.caution.house-rules", explained(glossary["house rule"]), game.houseRules),
    );
  }

  keyOf(meme) {
    const share = h("span.muted");
    this.shares.set(meme, share);
    const swatch = h("i.swatch", { style: `background: ${meme.colour}` });
    const name = h("div", {}, swatch, h("b", explained(meme.tip), meme.name), share);
    const copy = { type: "button", "data-tip": `Copy “${meme.rule}” into Write a meme.`, onclick: () => this.onCopy(meme.name) };
    const rule = meme.rule && h("button.link.rule", copy, meme.rule);
    return h("div.key", {}, name, !this.view.byPayoff && [rule, h("small", {}, meme.habit)]);
  }

  /** With invention: the listed memes, "other", and room for the invented ones. */
  briefKeys() {
    const memes = this.run.games[this.view.game].loci[this.view.locus].memes.filter((meme) => !meme.invented);
    if (memes.at(-1).gathers) this.slots = Array.from({ length: this.run.mostInvented }, () => ({ element: h("div.key") }));
    return [...memes.map((meme) => h("div.key", {}, this.briefKeyOf(meme))), ...this.slots.map(({ element }) => element)];
  }

  briefKeyOf(meme) {
    const share = h("span.muted");
    this.shares.set(meme, share);
    const copy = { type: "button", "data-tip": `${meme.tip} A click copies it into Write a meme.`, onclick: () => this.onCopy(meme.name) };
    const name = meme.rule ? h("button.link.name", copy, meme.name) : h("b", explained(meme.tip), meme.name);
    return h("div", {}, h("i.swatch", { style: `background: ${meme.colour}` }), name, share);
  }

  /** With invention, colours can be alike. This is the meme whose key is pointed at, if any. */
  get pointed() {
    if (!this.slots.length) return null;
    return [...this.shares].find(([, share]) => share.parentElement.matches(":hover"))?.[0];
  }

  /** A meme keeps its slot for as long as it is shown, so that it can be pointed at while the run plays. */
  fillSlots() {
    const shown = this.run.shownAt(this.run.frame.step, this.view);
    const waiting = shown.filter((meme) => !this.shares.has(meme));
    for (const slot of this.slots) {
      if (shown.includes(slot.meme) || !(slot.meme || waiting.length)) continue;
      this.shares.delete(slot.meme);
      slot.meme = waiting.shift();
      slot.element.replaceChildren(...(slot.meme ? [this.briefKeyOf(slot.meme)] : []));
    }
  }

  ramp() {
    this.range = h("small");
    return h(
      "div.key.scale",
      {},
      h("i", { style: `background: linear-gradient(90deg, ${this.run.ramp})` }),
      this.range,
    );
  }

  draw() {
    const { run, view } = this;
    if (this.slots.length) this.fillSlots();
    for (const [meme, element] of this.shares)
      setText(element, percent(run.overallShare(view.audience, meme)));
    if (this.range) setText(this.range, `payoff from ${run.payoffRange().join(" to ")}`);
  }
}

/** What the marks on the graph mean. */
export function graphKey(run, view, invitation) {
  const game = run.games[view.game];
  const deceived = game.hasTables ? "someone at that table was just deceived" : `someone was just deceived${game.hasSides ? " by kin" : ""}`;
  return h(
    "div.row.graph-key.muted",
    {},
    h("span", explained(run.glossary.agent), h("i.swatch"), "an agent"),
    h("span", explained(run.glossary.tie), h("i.stroke"), "a tie"),
    game.hasDeception && h("span", {}, h("i.stroke", { style: "color: var(--alarm)" }), deceived),
    h("span.zealots", explained(run.glossary.zealot), h("i.swatch"), "a zealot"),
    invitation && h("span.invitation", {}, invitation),
  );
}

/** What the lines of the charts mean. */
export function chartKey(run, view, onView) {
  const lines = linesOf(run, view, false);
  const tip = (place) => (place === "across" ? run.glossary.across : null);
  const entry = (text, style, hint, kind = "stroke") =>
    h("span", explained(hint), h(`i.${kind}`, { style }), text);
  const options = [
    ["each society", null, { overall: false }],
    ["overall", null, { overall: true }],
  ];
  return h(
    "div.chart-key",
    {},
    run.hasBorder && choices("Curves", options, view, onView),
    h(
      "div.row.muted",
      {},
      lines.map(([place, name, colour]) => entry(name, `color: ${colour}`, tip(place))),
      run.pinned.length > 0 &&
        entry(run.pinnedName, `border-top-style: dashed; ${lines.length > 1 ? "" : "color: var(--alarm)"}`),
      run.low.length > 0 && entry("other seeds", "", null, "band"),
    ),
  );
}
