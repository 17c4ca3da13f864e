// Solara runs the script of this name in every page.

// Two seconds after a widget is made, anywidget rejects a promise that nobody awaits unless the widget is ready.
// That also happens to one that has left the page already, or that is only slow. A real fault has its own error.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.message === "[anywidget] Failed to initialize model.") event.preventDefault();
});

// Solara hangs up as soon as a tab begins to close, while a frame may still be asking for the next.
for (const end of ["beforeunload", "connectionlost"])
  addEventListener(end, () => {
    const hush = (event) => (event.error ?? event.reason)?.message === "Cannot send" && event.preventDefault();
    for (const name of ["error", "unhandledrejection"]) addEventListener(name, hush);
  });

// The history is address.js's. Solara's router would follow it too, and overwrite an entry's state on scrolling.
addEventListener("popstate", (event) => {
  event.stopImmediatePropagation();
  dispatchEvent(new Event("entrychange"));
});
document.addEventListener("scroll", (event) => event.stopPropagation());
