"""The engine in a browser against the native one, and what a published page costs."""

import tempfile
from pathlib import Path
from time import process_time

from playwright.sync_api import sync_playwright

from memetics.citations.publishing import publish
from memetics.engines.browser.pack import Pack
from memetics.experiments import essay
from memetics.experiments.benchmarks.browser import NO_CHROMIUM, launch_chromium
from memetics.experiments.benchmarks.timing import require, side_by_side
from memetics.parameters.schema import Parameters
from memetics.runs.many_seeds import run_to_end
from memetics.viz.page.scripts import runs_and_script

_TIMED_RUN = """async (key) => {
  const began = performance.now();
  const { digest } = await lab.finish(key, []);
  return [(performance.now() - began) / 1000, digest];
}"""
_TIMED_CHECK = """() => new Promise((done) => {
  const section = document.querySelector(".memetics-check");
  const status = section.querySelector("[role=status]");
  const began = performance.now();
  let [last, longest] = [began, 0];
  section.querySelector("button").click();
  requestAnimationFrame(function frame() {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
    if (status.ariaBusy === "true") requestAnimationFrame(frame);
    else done([(now - began) / 1000, longest, status.dataset.verdict]);
  });
})"""


def measure() -> dict[str, float]:
    """Seconds for the default run on each engine, and the example essay's size, check and longest pause."""
    parameters, pack = Parameters(seed=7), Pack()
    key, digest = pack.add_run(parameters), run_to_end(parameters, threads=1).digest

    def native() -> float:
        start = process_time()
        run_to_end(parameters, threads=1)
        return process_time() - start

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        require(browser is not None, NO_CHROMIUM)
        assert browser
        page, file = browser.new_page(), Path(folder, "essay.html")
        page.set_content(f"<div>{runs_and_script(pack)}</div>".replace("const lab =", "window.lab ="))

        def in_browser() -> float:
            taken, found = page.evaluate(_TIMED_RUN, key)
            require(found == digest, "the browser gave another digest")
            return float(taken)

        in_browser()
        got = side_by_side(9, browser=in_browser, native=native)
        publish(essay.ESSAY, file)
        page.goto(file.as_uri())
        got["check"], got["pause"], verdict = page.evaluate(_TIMED_CHECK)
        require(verdict == "confirmed", "the example essay did not pass its own check")
        return got | {"megabytes": file.stat().st_size / 1e6}
