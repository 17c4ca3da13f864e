// The address bar and the history. An entry names a piece of work, whose latest address is in storage,
// so that Back to an earlier page does not bring back an earlier state of the same run.
import { recall, store } from "./storage.js";

// Browsers limit how often the address may change. So it changes at once in a short burst, and then at a pace.
const PACE_MS = 170;
const BURST = 20;

let spentUntil = 0;
let timer = null;

const shown = () => location.search.slice(1) + location.hash;

/** The present entry's page, work and address. A link from elsewhere has no work yet. */
export function presentEntry() {
  const work = history.state?.work ?? "";
  return { page: location.pathname, work, address: (work && recall(`work ${work}`)) || shown() };
}

export function addEntry(page, work) {
  if (page !== location.pathname) scrollTo(0, 0);
  history.pushState({ work }, "", `${page}?${shown()}`);
}

export function keepAddress(work, address) {
  store(`work ${work}`, address);
  if ((history.state?.work ?? work) !== work) return; // it was under way when Back was pressed
  const write = (kept) => {
    spentUntil = Math.max(spentUntil, performance.now()) + PACE_MS;
    history.replaceState({ work: kept.work }, "", `${location.pathname}?${kept.address}`);
  };
  clearTimeout(timer);
  if (address === shown() && history.state?.work) return;
  if (spentUntil - performance.now() < BURST * PACE_MS) write({ work, address });
  else timer = setTimeout(() => history.state?.work === work && write({ work, address }), PACE_MS);
}
