// Choices that are made on a drawn board: a piece is picked, and then one of the squares that it can go to.
import { capital, h } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PICK_A_PIECE = "Your move: pick a piece on the board, and then a square.";

const nameOf = ([column, row]) => `${String.fromCharCode(97 + column)}${row + 1}`;

let lastGoal = null; // the keyboard goes on from where the last move ended

/** Lays buttons over the squares. Gives the `piece` at which a keyboard starts, and a line on `how` to go on. */
export function offerMoves(squares, scene, moves, send) {
  const [columns, rows] = scene.board;
  const standing = new Map(scene.seats.flat().flatMap((piece) => (piece.square ? [[nameOf(piece.square), piece]] : [])));
  const called = (name) => `${standing.get(name).label} on ${name}`;
  const places = new Map();
  const how = h("p.how", { role: "status" }, PICK_A_PIECE);
  let goals = [];

  function button(selector, square, attributes) {
    const style = `left: ${(100 * square[0]) / columns}%; bottom: ${(100 * square[1]) / rows}%`;
    const element = h(selector, { type: "button", value: nameOf(square), style, ...attributes });
    places.set(element, square);
    return element;
  }

  const starts = new Map(moves.map(({ path: [start] }) => [nameOf(start), start]));
  const pieces = [...starts].map(([name, square]) =>
    button("button.place.pick", square, {
      "aria-label": capital(called(name)),
      "aria-pressed": "false",
      onclick: ({ currentTarget }) => pick(currentTarget),
    }),
  );

  function drawGoal({ word, meaning, path: [, goal] }) {
    const isHeld = standing.has(nameOf(goal));
    return button(isHeld ? "button.place.pick.goal.held" : "button.place.pick.goal", goal, {
      "aria-label": meaning,
      "data-tip": isHeld && meaning,
      onclick: () => ((lastGoal = goal), send(word)),
    });
  }

  function pick(piece, words = PICK_A_PIECE) {
    for (const goal of goals) goal.remove();
    for (const each of pieces) each.ariaPressed = each === piece;
    goals = moves.filter(({ path }) => nameOf(path[0]) === piece?.value).map(drawGoal);
    piece?.after(...goals);
    goals[0]?.focus({ preventScroll: true });
    const challenges = goals.some((goal) => goal.matches(".held")) ? " A red ring is a challenge." : "";
    how.textContent = piece ? `Pick a marked square for the ${called(piece.value)}.${challenges}` : words;
  }

  function nearest(buttons, [column, row], cost) {
    const costOf = (one) => cost(places.get(one)[0] - column, places.get(one)[1] - row);
    return buttons.filter((one) => costOf(one) < Infinity).sort((one, other) => costOf(one) - costOf(other))[0];
  }

  squares.addEventListener("keydown", (event) => {
    const [arrow, picked] = [ARROWS[event.key], pieces.find((piece) => piece.ariaPressed === "true")];
    if (event.key === "Escape" && picked) return pick(null), picked.focus();
    if (!arrow || !places.has(event.target)) return;
    event.preventDefault();
    const towards = (across, up) => {
      const [ahead, aside] = [across * arrow[0] + up * arrow[1], Math.abs(across * arrow[1] + up * arrow[0])];
      return ahead > 0 ? ahead + 2 * aside : Infinity;
    };
    nearest(picked ? goals : pieces, places.get(event.target), towards)?.focus();
  });
  squares.addEventListener("click", ({ target }) => {
    if (target.closest(".pick")) return;
    const own = target.closest(".place[data-seat='0']")?.dataset.square.split(",").map(Number);
    pick(null, own && `The ${called(nameOf(own))} has no move. Pick another piece.`);
  });

  squares.append(...pieces);
  return { piece: nearest(pieces, lastGoal ?? [columns / 2, 1], Math.hypot), how };
}
