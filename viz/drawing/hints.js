// What an element with `data-tip` says on hover and on focus.

/** `listen` adds a listener for the events of all such elements. */
export function showHints(hint, listen) {
  for (const name of ["pointerover", "focusin"]) listen(name, (event) => explain(hint, event));
  for (const name of ["focusout", "scroll", "input"]) listen(name, () => (hint.hidden = true));
  listen("keydown", (event) => event.key === "Escape" && (hint.hidden = true));
}

function explain(hint, event) {
  const term = event.target.closest?.("[data-tip]");
  hint.hidden = !term;
  if (!term) return;
  hint.textContent = term.dataset.tip;
  term.setAttribute("aria-description", term.dataset.tip);
  const box = term.getBoundingClientRect();
  const asksAbove = "tipAbove" in term.dataset && box.top > hint.offsetHeight + 12;
  const isBelow = !asksAbove && box.bottom + hint.offsetHeight + 12 < innerHeight;
  hint.style.left = `${Math.max(8, Math.min(box.left, innerWidth - hint.offsetWidth - 8))}px`;
  hint.style.top = `${isBelow ? box.bottom + 6 : box.top - hint.offsetHeight - 6}px`;
}
