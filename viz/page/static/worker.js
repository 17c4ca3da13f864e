// Makes whole runs for lab.js. Its first message brings the pack, and each later one a job.
import { openPack } from "../../engines/browser/pack.js";
import { start } from "../../engines/browser/running.js";

let pack;

async function finish({ key, subjects, changes }) {
  const running = await start(await pack, key, changes);
  const series = subjects.map(() => new Float64Array(running.steps + 1));
  for (; ; running.advance()) {
    subjects.forEach((subject, n) => (series[n][running.step] = running.value(subject)));
    if (running.isOver) return { digest: running.digest, token: running.token, series };
  }
}

self.onmessage = async ({ data }) => {
  if (data.text) pack = openPack(data.text);
  else self.postMessage(await finish(data).catch((error) => ({ error: error.message || `${error}` })));
};
