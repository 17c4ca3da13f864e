// What every page shares: the keeping of the visitor's work, hints on hover, and the busy line.
import { addEntry, keepAddress, presentEntry } from "./address.js";
import { watchConnection } from "./connection.js";
import { bytesOf, h } from "./dom.js";
import { keepFocus } from "./focus.js";
import { showHints } from "./hints.js";
import { guardPresses } from "./presses.js";
import { recall, recallUploads, store, storeUpload } from "./storage.js";

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><circle cx='10' cy='16' r='9' fill='#8fbbd9'/>" +
  "<circle cx='22' cy='16' r='9' fill='#d1452b'/></svg>";

export function render({ model, el }) {
  const busy = h("div.busy", { role: "status" });
  const hint = h("div.tooltip", { role: "tooltip", id: "tooltip", hidden: true });
  el.append(busy, hint);
  dressDocument();

  const stop = new AbortController();
  const listen = (name, listener) => addEventListener(name, listener, { signal: stop.signal, capture: true });
  showHints(hint, listen);
  guardPresses(listen);
  keepFocus(listen);
  watchConnection(el);

  const remembered = recall("pages", {});
  async function arrive() {
    const entry = presentEntry();
    const kept = await recallUploads(entry.address);
    const uploads = kept.map(({ names, settings }) => ({ names, settings }));
    model.send({ ...entry, remembered, uploads }, undefined, kept.flatMap(({ contents }) => contents));
  }
  model.on("msg:custom", (message, buffers) => {
    if ("busy" in message) busy.textContent = message.busy;
    if ("page" in message) addEntry(message.page, message.work);
    if ("address" in message) keepAddress(message.work, message.address);
    if ("remember" in message) store("pages", Object.assign(remembered, { [message.remember]: message.value }));
    if ("upload" in message) storeUpload(message.digest, { ...message.upload, contents: buffers.map(bytesOf) });
  });
  model.on("change:title", () => (document.title = model.get("title")));
  listen("entrychange", arrive);
  arrive();
  return () => stop.abort();
}

function dressDocument() {
  document.documentElement.lang = "en";
  // Under this class Vuetify restyles paragraphs, lists and names such as "primary". A change of theme restores it.
  const root = document.querySelector("[data-app]");
  const undress = () => root.matches(".v-application") && root.classList.remove("v-application");
  new MutationObserver(undress).observe(root, { attributeFilter: ["class"] });
  undress();
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
  for (const link of document.querySelectorAll("link[rel=icon]")) link.remove();
  document.head.append(h("link", { rel: "icon", href: `data:image/svg+xml,${encodeURIComponent(ICON)}` }));
}
