// Says when the server is gone, and reloads the page when it is back. The work is in the browser meanwhile.
import { h } from "./dom.js";

const RETRY_MS = 1000;
const LOST =
  "The connection to Memetics is lost. Your work is kept, and this page will go on by itself when the " +
  "connection is back. If you stopped the dashboard, start it again.";

export function watchConnection(place) {
  const unwatch = window.app.$watch("connectionStatus", (status) => {
    if (status === "connected") return;
    unwatch();
    place.append(h("div.messages.lost", { role: "alert" }, h("div.message.error", {}, LOST)));
    for (const part of document.querySelectorAll(".memetics :is(main, nav)")) part.inert = true;
    dispatchEvent(new Event("connectionlost"));
    reloadWhenBack();
  });
  // Solara hung up when the page was left, so one that the browser has kept whole is dead.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

async function reloadWhenBack() {
  const answer = await fetch("/status", { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(reloadWhenBack, RETRY_MS);
}
