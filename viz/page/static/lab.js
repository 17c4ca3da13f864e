// A page's runs: made a step at a time for a figure, or whole in a worker, so that the page stays responsive.
import { openPack } from "../../engines/browser/pack.js";
import { start } from "../../engines/browser/running.js";

const MOST_WORKERS = 4;

export class Lab {
  #pack;
  #idle = [];
  #waiting = [];
  #workers = 0;

  constructor(text) {
    this.text = text;
  }

  /** A promise of the pack, with its `runs` and `data`. */
  get pack() {
    return (this.#pack ??= openPack(this.text));
  }

  /** A promise of a run at step 0, on the page's own thread. */
  async start(key, changes) {
    return start(await this.pack, key, changes);
  }

  /**
   * A promise of a whole run's `digest`, its `token`, and for each subject its `series`.
   * A job that is `urgent` goes first.
   */
  finish(key, subjects, { changes, urgent } = {}) {
    return new Promise((resolve, reject) => {
      this.#waiting[urgent ? "unshift" : "push"]({ job: { key, subjects, changes }, resolve, reject });
      this.#next();
    });
  }

  #next() {
    const most = Math.min(Math.max(navigator.hardwareConcurrency - 1 || 1, 1), MOST_WORKERS);
    while (this.#waiting.length && (this.#idle.length || this.#workers < most)) {
      const { job, resolve, reject } = this.#waiting.shift();
      try {
        this.#hand(this.#idle.pop() ?? this.#newWorker(), job, resolve, reject);
      } catch (error) {
        reject(error);
      }
    }
  }

  #newWorker() {
    const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
    worker.postMessage({ text: this.text });
    this.#workers++;
    return worker;
  }

  #hand(worker, job, resolve, reject) {
    worker.onmessage = ({ data }) => {
      if (data.error) reject(new Error(data.error));
      else resolve(data);
      this.#idle.push(worker);
      this.#next();
    };
    worker.onerror = () => {
      worker.terminate();
      this.#workers--;
      reject(new Error("This site or browser does not let the page start a worker."));
      this.#next();
    };
    worker.postMessage(job);
  }
}
