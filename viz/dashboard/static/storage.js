// What the browser keeps for its user. If it refuses, as when storage is full or off, the address still holds the run.

const MOST_GRAPHS = 8;

/** This tab's own values. They outlast a reload, and end with the tab. */
export function recall(name, otherwise = null) {
  try {
    return JSON.parse(sessionStorage.getItem(`memetics:${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function store(name, value) {
  try {
    sessionStorage.removeItem(`memetics:${name}`); // so that a refusal leaves nothing out of date
    sessionStorage.setItem(`memetics:${name}`, JSON.stringify(value));
  } catch {}
}

/** Keep an uploaded graph's files for every tab, and let the oldest go. */
export async function storeUpload(digest, upload) {
  try {
    const graphs = await openGraphs("readwrite");
    graphs.put({ ...upload, time: Date.now() }, digest);
    const oldestFirst = await done(graphs.index("time").getAllKeys());
    for (const old of oldestFirst.slice(0, -MOST_GRAPHS)) graphs.delete(old);
  } catch {}
}

/** The kept uploads whose digests an address names. */
export async function recallUploads(address) {
  try {
    const digests = new Set([...address.matchAll(/given(?::|%3A)([0-9a-f]{12})/gi)].map((match) => match[1]));
    const graphs = digests.size && (await openGraphs("readonly"));
    return (await Promise.all([...digests].map((digest) => done(graphs.get(digest))))).filter(Boolean);
  } catch {
    return [];
  }
}

async function openGraphs(mode) {
  const opening = indexedDB.open("memetics");
  opening.onupgradeneeded = () => opening.result.createObjectStore("graphs").createIndex("time", "time");
  return (await done(opening)).transaction("graphs", mode).objectStore("graphs");
}

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
