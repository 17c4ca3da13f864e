"""Frames drawn in Chromium by the dashboard, beside Mesa's `SolaraViz` on the same 400 agents.

A frame is a new step on the graph; the charts catch
up about 8 times a second.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from memetics.engines.simulation import Simulation
from memetics.experiments.benchmarks.browser import NO_CHROMIUM, launch_chromium
from memetics.parameters.schema import Parameters
from memetics.viz.palette import meme_colour

SECONDS = 6
SEED = 1
_AROUND = 15  # frames on each side of the one whose cost is wanted
_PATIENCE = 300  # seconds
_DASHBOARD = (sys.executable, "-m", "memetics", "dashboard", "--no-open", "--port")
_UNCAPPED = ("--disable-frame-rate-limit", "--disable-gpu-vsync")

# Notes the time of each frame of the screen in which `read` gives something new.
_RECORDER = """(read) => {
  const look = eval(read);
  let last = look();
  window.drawn = [];
  const note = () => {
    const now = look();
    if (now !== last) drawn.push([performance.now(), (last = now)]);
    requestAnimationFrame(note);
  };
  note();
}"""
_OUR_STEP = "() => +document.querySelector('.stage').dataset.step"
_MESA_PICTURE = "() => [...document.querySelectorAll('img')].at(-1)?.src"
# Mesa's own Play steps in a thread that races with the drawing, and can crash the page. So Step is pressed as
# soon as each frame has come, which also spares Mesa its wait between frames.
_KEEP_STEPPING = """(button) => {
  let asked = -1;
  setInterval(() => asked < drawn.length && ((asked = drawn.length), button.click()), 1);
}"""


def measure() -> dict[str, float]:
    """Frames a second, the cost of a late frame over an early one's, and the frames drawn after Pause."""
    with _server(_DASHBOARD) as url:
        with _tab() as page:
            _open(page, url, agents=400)
            ours = _frames_a_second(page)
            after_pause = _frames_after_pause(page)
            _open(page, url, agents=10_000)
            large = _frames_a_second(page)
            after_pause = max(after_pause, _frames_after_pause(page))
        with _tab(_UNCAPPED) as page:  # or else the screen's own rate would hide any difference
            _open(page, url, agents=400)
            late_over_early = _late_over_early(page)
    return {
        "ours_400": ours,
        "mesa_400": _mesa_frames_a_second(),
        "ours_10000": large,
        "frame_2000_over_frame_20": late_over_early,
        "frames_after_pause": after_pause,
    }


def first_pictures() -> tuple[float, float]:
    """Seconds from the command to the first picture: with no rules compiled, and with them."""
    Simulation(Parameters(seed=SEED), threads=1).advance()
    with tempfile.TemporaryDirectory() as empty:
        return _first_picture(NUMBA_CACHE_DIR=empty), _first_picture()


def _first_picture(**environment: str) -> float:
    with _tab() as page:
        start = time.perf_counter()
        with _server(_DASHBOARD, **environment) as url:
            page.goto(url)
            page.wait_for_selector(".stage[data-step='0']")
            return time.perf_counter() - start


def _open(page: Page, url: str, agents: int) -> None:
    page.goto(f"{url}?v=1&seed={SEED}&agents={agents}&steps=2100")
    page.wait_for_selector(".stage[data-step='0']")
    page.get_by_label("Speed").select_option("Fast")
    page.evaluate(_RECORDER, _OUR_STEP)
    page.click(".transport .play")


def _frames_a_second(page: Page) -> float:
    enough = f"drawn.length >= 10 && drawn.at(-1)[0] - drawn[0][0] >= {1000 * SECONDS}"
    page.wait_for_function(enough, polling=250)
    times = page.evaluate("drawn.map(([time]) => time)")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def _frames_after_pause(page: Page) -> float:
    step = page.evaluate(f"() => (document.querySelector('.transport .playing').click(), ({_OUR_STEP})())")
    page.wait_for_timeout(2000)
    return float(page.evaluate(_OUR_STEP) - step)


def _late_over_early(page: Page) -> float:
    """The early frames are timed after a reset, when the browser is as warm as it was for the late ones."""
    late = _cost_of_frame(page, 2000)
    page.locator(".transport").get_by_role("button", name="Reset").click()
    page.wait_for_selector(".stage[data-step='0']")
    page.evaluate("drawn.length = 0")
    page.click(".transport .play")
    return late / _cost_of_frame(page, 20)


def _cost_of_frame(page: Page, frame: int) -> float:
    page.wait_for_function(f"drawn.at(-1)?.[1] > {frame + _AROUND}", polling=500)
    times = page.evaluate(
        f"drawn.filter(([, step]) => Math.abs(step - {frame}) <= {_AROUND}).map(([time]) => time)"
    )
    return float(median(later - earlier for earlier, later in pairwise(times)))


def _mesa_frames_a_second() -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "run.json").write_text(json.dumps(_recording()), encoding="utf-8")
        page_file = str(Path(__file__).with_name("mesa_page.py"))
        flags = ("--production", "--no-open", "--no-check-version", "--host", "localhost", "--port")
        command = [sys.executable, "-m", "solara", "run", page_file, *flags]
        with _server(command, folder) as url, _tab() as page:
            page.goto(url)
            page.locator("img").nth(1).wait_for()
            page.evaluate(_RECORDER, _MESA_PICTURE)
            page.get_by_role("button", name="Step", exact=True).evaluate(_KEEP_STEPPING)
            return _frames_a_second(page)


def _recording(steps: int = 200) -> dict[str, object]:
    simulation = Simulation(Parameters(seed=SEED))
    (game,) = simulation.games
    colour_of = [
        meme_colour(game, game.memes_of(strategy)[0].name) for strategy in range(len(game.strategies))
    ]
    colours = []
    for _ in range(steps):
        colours.append([colour_of[strategy] for strategy in simulation.state.memes[:, 0, 0]])
        simulation.advance()
    measures = simulation.history.measures()
    return {
        "agents": simulation.graph.agents,
        "ties": simulation.graph.ties.tolist(),
        "colours": colours,
        "measures": {name: measures[name].tolist() for name in ("cooperation", "deception", "trust")},
    }


@contextmanager
def _server(command: Sequence[str], folder: str | None = None, **more: str) -> Iterator[str]:
    """Run a command that takes a port as its last argument, and give its address once it answers there."""
    with socket.create_server(("localhost", 0)) as spare:
        port = spare.getsockname()[1]
    environment = os.environ | {"SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false"} | more
    with subprocess.Popen(
        [*command, str(port)], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            deadline = time.monotonic() + _PATIENCE
            while not _answers(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start: {' '.join(command)}")
                time.sleep(0.05)
            yield f"http://localhost:{port}/"
        finally:
            server.terminate()


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("localhost", port), timeout=1):
        return True
    return False


@contextmanager
def _tab(arguments: Sequence[str] = ()) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, arguments)
        if browser is None:
            raise RuntimeError(NO_CHROMIUM)
        with browser:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(1000 * _PATIENCE)
            yield page
