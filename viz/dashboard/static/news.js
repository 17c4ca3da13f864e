// The announcement of an invented meme that has taken hold, and the way to earlier ones.
import { explained, h, setText } from "./dom.js";

const READING_MS = 7000; // while the run plays, one stays this long

export class News {
  item = null;
  due = 0;
  swatch = h("i.swatch");
  name = h("b");
  title = h("span");
  detail = h("span");
  none = h("p.muted", {}, "No invented meme has taken hold yet.");
  count = h("span.muted");

  constructor(onCopy, onLook, onTree) {
    const link = (label, onclick, more) => h("button.link", { type: "button", onclick, ...more }, label);
    const turn = (sign, label, by) => link(sign, () => this.turn(by), { "aria-label": label, "data-repeats": true });
    this.earlier = turn("‹", "Earlier invention", -1);
    this.later = turn("›", "Later invention", 1);
    this.story = h(
      "button.story",
      { type: "button", "data-tip-above": true, onclick: () => onCopy(this.item.name) },
      "Invented: ",
      this.swatch,
      this.name,
      " ",
      this.title,
      " ",
      this.detail,
    );
    this.links = h(
      "div.links",
      {},
      h("div", {}, this.earlier, this.count, this.later),
      link("Who has it", () => onLook({ game: this.meme.game, locus: this.meme.locus, audience: this.item.audience })),
      link("Family tree", onTree),
    );
    this.element = h("section.news", { "aria-label": "Invented memes", hidden: true }, this.none, this.story, this.links);
  }

  follow(run) {
    Object.assign(this, { run, item: null });
    this.element.hidden = !run.invents;
    for (const [key, value] of Object.entries(explained(run.glossary["taken hold"]))) this.none.setAttribute(key, value);
  }

  /** Show the latest with the next frame, whatever is being read. */
  catchUp() {
    this.isBehind = true;
  }

  get soFar() {
    return this.run.news.filter(({ step }) => step <= this.run.frame.step);
  }

  turn(by) {
    const items = this.soFar;
    this.show(items[items.indexOf(this.item) + by] ?? this.item, items);
  }

  /** While it plays, one that is pointed at stays. A pause leaves it too, so that it can be read. */
  draw(isPlaying) {
    if (!this.run.invents) return;
    const items = this.soFar;
    const isRead = isPlaying && performance.now() > this.due && !this.element.matches(":hover, :has(:focus-visible)");
    const stays = items.includes(this.item) && !isRead && !this.isBehind;
    this.isBehind = false;
    this.show(stays ? this.item : items.at(-1), items);
  }

  show(item, items) {
    this.none.hidden = Boolean(item);
    this.story.hidden = this.links.hidden = !item;
    if (item && item !== this.item) {
      this.due = performance.now() + READING_MS;
      this.meme = this.run.invented.find(({ name }) => name === item.name);
      this.swatch.style.background = this.meme.colour;
      this.story.dataset.tip = `Copy “${this.meme.rule}” into Write a meme.`;
      for (const part of ["name", "title", "detail"]) setText(this[part], item[part]);
    }
    this.item = item;
    setText(this.count, `${items.indexOf(item) + 1} of ${items.length}`);
    this.earlier.setAttribute("aria-disabled", item === items[0]);
    this.later.setAttribute("aria-disabled", item === items.at(-1));
  }
}
