// A place for what these scripts build, where a blog's styles and ours do not meet.
import { h } from "../../drawing/dom.js";
import { showHints } from "../../drawing/hints.js";

/** Gives an element to fill, in the host's shadow root. What the host holds is then shown only in print. */
export function shadowOf(host, pack) {
  const element = h("div.drawing");
  const hint = h("div.tooltip", { role: "tooltip", hidden: true });
  const whole = h("div.memetics", { lang: "en" }, element, hint);
  whole.classList.toggle("has-still", Boolean(host.querySelector("img")));
  host.attachShadow({ mode: "open" }).append(h("style", {}, pack.data.style), whole, h("slot"));
  showHints(hint, (name, listener) => whole.addEventListener(name, listener, true));
  whole.onpointerleave = ({ pointerType }) => pointerType === "mouse" && (hint.hidden = true);
  addEventListener("scroll", () => (hint.hidden = true), { passive: true });
  return element;
}

/** Calls back when some canvases must be drawn afresh, for their size or the page's colours. */
export function watchCanvases(refit) {
  const sizes = new ResizeObserver(refit);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit);
  return (canvases) => {
    sizes.disconnect();
    for (const canvas of canvases) sizes.observe(canvas);
  };
}
