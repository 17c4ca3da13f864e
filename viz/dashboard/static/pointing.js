// Pointing at the pieces that are agents, by mouse, finger or keyboard. The page hears of it as `pointagent`.
import { h, setText } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Wraps a table. `players` gives each seat's `name` and `agent`. Call `follow` when the table is drawn anew. */
export function makePointing(table, players) {
  const caption = h("div.pointed-piece", { "aria-live": "polite" });
  const element = h(
    "div.pointing",
    {
      onpointerover: (event) => point(playerAt(event)),
      onpointerleave: (event) => event.pointerType === "touch" || point(null),
      onblur: () => point(null),
      onkeydown: press,
    },
    table,
    caption,
  );
  let player = null;
  const pieceOf = (one) => table.querySelector(`[data-player="${one}"]`);
  const playerAt = ({ target }) => target.closest("[data-player]")?.dataset.player ?? null;

  function point(one) {
    if (one === player) return;
    player = one;
    follow();
  }

  function follow() {
    const hasPlayers = Boolean(table.querySelector("[data-player]"));
    const label = "The pieces. The arrow keys point at one, and show its agent.";
    for (const [name, value] of Object.entries({ tabindex: 0, role: "application", "aria-label": label }))
      hasPlayers ? element.setAttribute(name, value) : element.removeAttribute(name);
    table.querySelector(".is-pointed")?.classList.remove("is-pointed");
    const piece = pieceOf(player);
    piece?.classList.add("is-pointed");
    const { name, agent } = (piece && players()[player]) ?? {};
    setText(caption, name ? `${piece.textContent} ${name}` : "");
    dispatchEvent(new CustomEvent("pointagent", { detail: { agent, source: element } }));
  }

  function press(event) {
    const pieces = [...table.querySelectorAll("[data-player]")];
    if (!ARROWS[event.key] || !pieces.length) return;
    event.preventDefault();
    if (!pieceOf(player)) return point(pieces[0].dataset.player);
    const [[dx, dy], from] = [ARROWS[event.key], pieceOf(player).getBoundingClientRect()];
    const detour = (piece) => {
      const box = piece.getBoundingClientRect();
      const [x, y] = [box.x - from.x, box.y - from.y];
      return x * dx + y * dy > 1 ? x * dx + y * dy + 2 * Math.abs(x * dy - y * dx) : Infinity;
    };
    const next = pieces.reduce((best, piece) => (detour(piece) < detour(best) ? piece : best), pieceOf(player));
    point(next.dataset.player);
  }

  return { element, follow, playerAt, release: () => point(null) };
}
