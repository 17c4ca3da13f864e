// When the control that has the focus is drawn afresh or leaves the page, the focus stays nearby.

const nameOf = (element) => element.getAttribute("aria-label") ?? element.getAttribute("name") ?? element.textContent;

export function keepFocus(listen) {
  let path = []; // the focused element, and those around it
  listen("focusin", (event) => (path = event.composedPath().filter((node) => node instanceof Element)));
  listen("pointerdown", () => (path = []));
  new MutationObserver(() => {
    const [lost] = path;
    if (!lost || lost.isConnected || document.activeElement !== document.body) return;
    const around = path.find((element) => element.isConnected && element.querySelector("*"));
    const twin = [...around.querySelectorAll(lost.localName)].find((other) => nameOf(other) === nameOf(lost));
    focus(twin ?? around.querySelector("h2, h3") ?? around);
  }).observe(document.body, { childList: true, subtree: true });
}

/** Also an element that Tab does not reach. */
export function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
