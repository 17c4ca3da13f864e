// A person's game: the table, what has happened, and the choices that are open once the table is at rest.
import { capital, h } from "./dom.js";
import { offerMoves } from "./moves.js";
import { drawPiece, drawWords, faceInWords, isStill, makeTable, spin } from "./table.js";

const BETWEEN_SCENES_MS = 300;
const MOST_WAITING_MS = 900; // between all the scenes that follow one choice
const MANY_CHOICES = 5;

export function render({ model, el }) {
  const table = makeTable();
  const earlier = h("div");
  const latest = h("div", { role: "log" });
  const log = h("div.told", { role: "region", "aria-label": "What has happened", tabindex: 0 }, earlier, latest);
  const guide = h("p.guide", { role: "status", "aria-label": "Guide" });
  const choices = h("div.choices", { role: "group", "aria-label": "Your choices" });
  const board = h("div.board", {}, table.element, h("div.talk", {}, log, guide, choices));
  el.append(board);

  let shown = null;
  let timer = null;
  let lastChoice = null;
  let movedLast = false; // on the board, whose buttons go, and take the focus with them

  function update() {
    const [before, now] = [shown, model.get("content")];
    shown = now;
    if (before?.turn === now.turn) return timer || drawGuide();
    clearTimeout(timer);
    movedLast = table.element.contains(document.activeElement);
    const isNewGame = Boolean(before) && before.deal !== now.deal;
    const first = before && !isStill() ? 0 : now.latest.length - 1;
    earlier.replaceChildren(...now.earlier.map(drawWords));
    latest.replaceChildren(...now.latest.slice(0, first).map(drawWords));
    if (isNewGame) showGame();
    play(first, Boolean(before), isNewGame);
  }

  function play(number, follows, isNewGame) {
    const scenes = shown.latest;
    const acting = table.show(scenes[number], shown.names, follows && !(isNewGame && number === 0));
    board.classList.toggle("wide", table.element.matches("[data-layout=between]:has(.squares)"));
    latest.append(drawWords(scenes[number]));
    log.scrollTop = log.scrollHeight;
    if (number === scenes.length - 1) return offer(isNewGame);
    board.setAttribute("aria-busy", "true");
    const waiting = Math.min(BETWEEN_SCENES_MS, MOST_WAITING_MS / scenes.length);
    timer = setTimeout(() => play(number + 1, true, isNewGame), acting + waiting);
  }

  function offer(isNewGame) {
    const hadFocus =
      choices.contains(document.activeElement) || (movedLast && document.activeElement === document.body);
    const plain = shown.choices.filter((choice) => !choice.coins.length && !choice.path);
    const moves = shown.choices.filter((choice) => choice.path);
    const arranged = shown.choices.filter((choice) => choice.coins.length);
    const own = shown.latest.at(-1).seats[0];
    timer = null;
    board.removeAttribute("aria-busy");
    choices.replaceChildren(
      ...plain.map((choice) => drawChoice(choice, send)),
      ...(arranged.length ? [drawArranging(arranged, own, send)] : []),
    );
    choices.classList.toggle("many", plain.length >= MANY_CHOICES);
    choices.dataset.turn = shown.turn;
    drawGuide();
    const squares = table.element.querySelector(".squares");
    const { piece, how } = moves.length ? offerMoves(squares, shown.latest.at(-1), moves, send) : {};
    if (how) choices.prepend(how);
    if (isNewGame) showGame();
    if (!hadFocus && !isNewGame) return;
    const isAmongPlayers = table.element.querySelector("[data-player]");
    const again = isAmongPlayers && [...choices.children].find((button) => button.value === lastChoice);
    const next = again ?? piece ?? choices.querySelector(".suggested") ?? choices.querySelector("button") ?? log;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  function drawGuide() {
    guide.textContent = shown.hint?.words ?? "";
    for (const button of choices.querySelectorAll(".button"))
      button.classList.toggle("suggested", button.value === shown.hint?.choice);
  }

  function showGame() {
    const card = board.closest(".game");
    if (card.getBoundingClientRect().top < 0) card.scrollIntoView({ behavior: "instant" });
  }

  const send = (choice) => timer || model.send({ choice: (lastChoice = choice), turn: shown.turn });

  model.on("change:content", update);
  update();
  const resizing = new ResizeObserver(() => (log.scrollTop = log.scrollHeight));
  resizing.observe(log);
  return () => (clearTimeout(timer), resizing.disconnect());
}

const drawChoice = ({ word, meaning }, send) =>
  h(
    "button.button",
    { type: "button", value: word, onclick: () => send(word) },
    h("b", {}, capital(word)),
    " ",
    h("span", {}, meaning.startsWith(`${word} `) ? meaning.slice(word.length + 1) : meaning),
  );

/** Coins to turn, and one button that makes the choice which they spell. They start as the person's own lie. */
function drawArranging(arranged, own, send) {
  const fits = (choice, faces) => choice.coins.every((coin, place) => coin.face === faces[place]);
  const lying = arranged[0].coins.map((coin) => own.find(({ label }) => label === coin.label)?.face);
  let chosen = arranged.find((choice) => fits(choice, lying)) ?? arranged[0];
  const coins = chosen.coins.map((_, place) =>
    h("button.turnable", { type: "button", "data-repeats": true, onclick: () => turn(place) }),
  );
  const confirm = h("button.button", { type: "button", onclick: () => send(chosen.word) });

  function turn(place) {
    const old = chosen.coins;
    const differsOnlyThere = ({ coins }) => coins.every((coin, n) => (coin.face !== old[n].face) === (n === place));
    chosen = arranged.find(differsOnlyThere) ?? chosen;
    drawCoin(place);
    spin(coins[place].firstChild, old[place].face);
  }

  function drawCoin(place) {
    const { shape, face, label } = chosen.coins[place];
    const [verb, ...rest] = chosen.meaning.split(" ");
    coins[place].replaceChildren(drawPiece({ shape, face, label }), label);
    coins[place].setAttribute("aria-label", `Turn the ${label}, now ${faceInWords({ shape, face })}`);
    confirm.value = chosen.word;
    confirm.replaceChildren(h("b", {}, capital(verb)), " ", h("span", {}, rest.join(" ")));
  }

  coins.forEach((_, place) => drawCoin(place));
  return h("div.arranging", {}, coins, h("div.stack", {}, h("span.muted", {}, "Press a coin to turn it over."), confirm));
}
