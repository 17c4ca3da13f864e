// Brings each `figure.memetics-live` to life. If that cannot be done, its still picture stays.
import { h, setText } from "../../drawing/dom.js";
import { MadeFilm, StoredFilm } from "./film.js";
import { mayMove, Player } from "./player.js";
import { shadowOf } from "./shadow.js";
import { Trying } from "./trying.js";

export function enliven(root, lab) {
  for (const element of root.querySelectorAll("figure.memetics-live")) {
    const host = element.querySelector(".memetics-still");
    const explain = (error) => host.append(h("p", {}, `This browser cannot play the run. ${error.message}`));
    open(element, host, lab).catch(explain);
  }
}

async function open(element, host, lab) {
  const pack = await lab.pack;
  const figure = pack.data.figures?.[element.dataset.token ?? ""]; // an exported page gives its token in the text
  if (!figure?.description) return;
  const make = async (changes) => new MadeFilm(pack, figure, await lab.start(figure.key, changes), changes?.plants);
  const authors = figure.stored ? new StoredFilm(pack, figure) : await make();
  const problem = h("p.problem", { role: "alert" });
  const fail = (error) => setText(problem, `The run could not be made. ${error.message}`);
  let latest;

  const player = new Player(authors, (error) => {
    const { running } = player.film;
    if (error) fail(error);
    else if (player.film !== authors) trying.tell(player.film.changes === latest ? player.film : null);
    else if (running && running.digest !== figure.digest)
      setText(problem, `This is not the author’s run: its digest is ${running.digest}, and theirs was ${figure.digest}.`);
  });

  async function onChange(changes) {
    latest = changes;
    setText(problem, "");
    const film = changes ? await make(changes).catch(fail) : authors;
    if (!film || changes !== latest) return;
    keepColourful(player.view, figure.description, changes?.knobs ?? {});
    player.show(Object.assign(film, { changes, title: changes ? trying.status.textContent : "" }));
  }

  Object.assign(player.view, stressedBefore(element, figure.description));
  const trying = figure.choices && new Trying(figure, pack.runs[figure.key], onChange);
  const notes = (figure.notes ?? []).map((note) => h("p.muted", {}, note));
  shadowOf(host, pack).append(h("div.live", {}, player.element, notes, problem, trying?.element));
  player.show(authors);
  if (trying) followLinks(element, figure.choices.links, trying, player);
}

/** The game and locus of the last meme or locus that the paragraph before a figure has in italics. */
function stressedBefore(element, { games }) {
  const words = [...(element.previousElementSibling?.querySelectorAll("em, i") ?? [])].map((each) => each.textContent.toLowerCase());
  const views = games.flatMap(({ loci }, game) => loci.map(({ name, memes }, locus) => [{ game, locus }, [name, ...memes.map((meme) => meme.name)]]));
  return words.map((word) => views.find(([, names]) => names.includes(word))?.[0]).findLast(Boolean);
}

/** A locus with one meme left in the pool would show every agent alike. */
function keepColourful(view, { games }, knobs) {
  const hasRivals = games[view.game].loci.map(({ name }) => knobs[`pool:${name}`]?.includes(",") ?? true);
  if (!hasRivals[view.locus] && hasRivals.includes(true)) view.locus = hasRivals.indexOf(true);
}

/** A link just before or after the figure, to a run that its knobs can make, brings that run into it. */
function followLinks(element, links, trying, player) {
  const blocks = [element.previousElementSibling, element.nextElementSibling];
  for (const link of blocks.flatMap((block) => [...(block?.querySelectorAll(":not(.memetics-mark) > a.memetics-cited") ?? [])])) {
    if (!Object.hasOwn(links, link.dataset.token) || link.querySelector("code") || link.dataset.tries) continue;
    const knobs = links[link.dataset.token];
    link.dataset.tries = "true";
    link.removeAttribute("aria-expanded");
    if (Object.keys(knobs).length) trying.suggest(link.textContent, knobs);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation(); // or its note would open
      trying.set(knobs);
      player.seek(0);
      player.setPlaying(mayMove());
      player.play.focus({ preventScroll: true });
      const isWhole = player.element.offsetHeight + 60 < innerHeight;
      player.element.scrollIntoView({ block: "start", behavior: mayMove() && isWhole ? "smooth" : "instant" });
    });
  }
}
