// Draws a scene of any game: seats, a board of squares, the pieces, and how they came to lie so.
import { capital, h } from "./dom.js";

const FACES = { H: "heads", T: "tails" };
const FALSEHOODS = ["deception", "lie", "misunderstanding"];
const AGREEMENTS = ["match", "truce"];
const MOST_COLUMNS_BESIDE = 3; // a wider board goes between the seats
const SLIDE_MS = 380;
const THRUST_MS = 440;
const SPIN_MS = 400;

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A table. `show` acts a scene out if it `follows` the one before, and gives how many ms that takes. */
export function makeTable() {
  const element = h("div.table");
  let drawn = [];

  function show(scene, names, follows) {
    const before = drawn;
    drawn = scene ? piecesOf(scene) : [];
    element.replaceChildren(...(scene ? drawScene(scene, names, drawn) : []));
    element.dataset.layout = layoutOf(scene);
    if (!scene || !follows || isStill()) return 0;
    act(scene, before, drawn);
    const ends = element.getAnimations({ subtree: true }).map((one) => one.effect.getComputedTiming().endTime);
    return Math.max(0, ...ends);
  }
  return { element, show };
}

const drawMark = (mark) => h(FALSEHOODS.includes(mark) ? "span.mark.false" : "span.mark", { "data-ending": mark }, mark);

export const drawWords = ({ words, marks }) => h("p", {}, marks.map(drawMark), words);

export const faceInWords = ({ shape, face }) => (face ? (shape === "coin" && FACES[face]) || face : "hidden");

export function drawPiece(piece) {
  const element = h("span.piece", {
    role: "img",
    "aria-label": `${piece.label}: ${faceInWords(piece)}`,
    "data-shape": piece.shape,
    "data-player": piece.player,
    "data-tip": piece.private && piece.face ? "The other players cannot see this." : null,
  });
  element.classList.toggle("private", Boolean(piece.private && piece.face));
  for (const look of ["covered", "touched"]) element.classList.toggle(look, Boolean(piece[look]));
  setFace(element, piece.face);
  return element;
}

/** Turn a coin that is drawn with its new face, so that it shows the old one until it is on edge. */
export function spin(element, oldFace, delay = 0) {
  if (isStill()) return;
  const face = element.dataset.face;
  setFace(element, oldFace ?? face);
  setTimeout(() => setFace(element, face), delay + SPIN_MS / 2);
  element.animate({ scale: ["1 1", "0.04 1.15", "1 1"] }, { duration: SPIN_MS, delay, easing: "ease-in-out" });
}

function setFace(element, face) {
  element.dataset.face = face;
  element.textContent = face.replace(/\p{Emoji}(?<!\p{ASCII})/gu, "$&\ufe0e"); // or a phone paints a picture
}

const layoutOf = (scene) =>
  scene?.board && scene.board[0] <= MOST_COLUMNS_BESIDE && scene.seats.length === 2 ? "beside" : "between";

/** Every piece, with its seat and its element. Those in the middle have the seat null. */
function piecesOf(scene) {
  const draw = (pieces, seat) => pieces.map((piece) => ({ ...piece, seat, element: drawPiece(piece) }));
  return [...scene.seats.flatMap(draw), ...draw(scene.middle, null)];
}

function drawScene(scene, names, pieces) {
  const nameOf = (seat) => names[seat] ?? `Player ${seat + 1}`;
  const loose = (seat) => pieces.filter((piece) => piece.seat === seat && !piece.square);
  const drawSeat = (_, seat) =>
    h(
      seat === scene.to_move ? "div.seat.to-move" : "div.seat",
      { "data-seat": seat, "aria-current": seat === scene.to_move && "true" },
      h(
        "div.player",
        {},
        h("span.name", {}, nameOf(seat)),
        h("span.moves", {}, "to move"),
        h("b.score", {}, scene.scores[seat]),
      ),
      drawGroups(loose(seat)),
    );
  const [first, ...others] = scene.seats.map(drawSeat);
  const placed = pieces.filter((piece) => piece.square);
  return [
    first,
    h("div.middle", {}, h("span.status", {}, scene.status), drawGroups(loose(null))),
    scene.board && drawSquares(scene, placed, nameOf),
    h("div.others", {}, others),
  ].filter(Boolean);
}

function drawGroups(pieces) {
  const groups = [];
  for (const piece of pieces) {
    if (groups.length && (piece.covered || groups.at(-1)[0].label === piece.label)) groups.at(-1).push(piece);
    else groups.push([piece]);
  }
  const drawGroup = (group) =>
    h(
      "div.group",
      {},
      h("div.pieces", {}, group.map((piece) => piece.element)),
      h("small", {}, capital([...new Set(group.map((piece) => piece.label))].join(" on "))),
    );
  return h("div.groups", {}, groups.map(drawGroup));
}

function drawSquares({ board: [columns, rows], thrust, marks }, pieces, nameOf) {
  const at = ([column, row]) => `left: ${(100 * column) / columns}%; bottom: ${(100 * row) / rows}%`;
  const place = ({ square, seat, label, element }) =>
    h(
      "div.place",
      {
        role: "group",
        "aria-label": `${seat === null ? "" : `${nameOf(seat)}, `}column ${square[0] + 1}, row ${square[1] + 1}`,
        "data-seat": seat,
        "data-square": square.join(","),
        style: at(square),
      },
      element,
      columns <= MOST_COLUMNS_BESIDE && h("small", { "aria-hidden": "true" }, capital(label)),
    );
  const between = thrust && [0, 1].map((axis) => (thrust[0][axis] + thrust[1][axis]) / 2);
  const isKind = marks.some((mark) => AGREEMENTS.includes(mark));
  return h(
    "div.squares",
    { role: "group", "aria-label": `Board of ${columns} by ${rows}`, style: `--columns: ${columns}; --rows: ${rows}` },
    thrust && columns > MOST_COLUMNS_BESIDE && drawPath(thrust, at, isKind),
    pieces.map(place),
    thrust && h(isKind ? "div.place.spark.kind" : "div.place.spark", { "aria-hidden": "true", style: at(between) }, h("i")),
  );
}

/** A line along a thrust, which on a large board may be long. */
function drawPath([from, to], at, isKind) {
  const [across, up] = [to[0] - from[0], to[1] - from[1]];
  const line = h("i", { style: `width: ${100 * Math.hypot(across, up)}%; rotate: ${-Math.atan2(up, across)}rad` });
  return h(isKind ? "div.place.path.kind" : "div.place.path", { "aria-hidden": "true", style: at(from) }, line);
}

const isSameSquare = (one, other) => String(one) === String(other);

/** Each piece's former self: the same player, or one of its seat and label, by choice the one that was on its square. */
function formerSelves(before, now) {
  const left = new Set(before);
  const formers = new Map();
  for (const mustStay of [true, false]) {
    for (const piece of now.filter((one) => !formers.has(one))) {
      const isIt = ({ seat, label, square, player }) =>
        player != null
          ? player === piece.player
          : seat === piece.seat && label === piece.label && (!mustStay || isSameSquare(square, piece.square));
      const former = [...left].find(isIt);
      if (left.delete(former)) formers.set(piece, former);
    }
  }
  return formers;
}

/** First the thrust, if there is one. Then pieces slide to their squares, and coins that were touched turn. */
function act({ thrust }, before, now) {
  const formers = formerSelves(before, now);
  const delay = thrust ? THRUST_MS / 2 : 0;
  for (const piece of now) {
    const former = formers.get(piece);
    if (piece.touched && piece.shape === "coin") spin(piece.element, former?.face, piece.square ? 3 * delay : delay);
    if (!piece.square || !former?.square) continue;
    const place = piece.element.parentElement;
    const offset = ([column, row], [fromColumn, fromRow], share = 1) =>
      `${100 * share * (column - fromColumn)}% ${100 * share * (fromRow - row)}%`;
    if (!isSameSquare(former.square, piece.square)) {
      const timing = { duration: SLIDE_MS, delay, easing: "ease-out", fill: "backwards" };
      place.animate({ translate: [offset(former.square, piece.square), "0 0"] }, timing);
    } else if (thrust && isSameSquare(thrust[0], piece.square)) {
      place.animate({ translate: ["0 0", offset(thrust[1], thrust[0], 0.45), "0 0"] }, THRUST_MS);
    }
  }
}
