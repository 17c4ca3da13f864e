"""Every benchmark: `uv run --group benchmarks python -m memetics.experiments.benchmarks [NAME ...]`."""

import os
import platform
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from memetics.experiments.benchmarks import (
    boards,
    engines,
    explaining,
    frames,
    inventing,
    peers,
    publishing,
    reading,
    saving,
    sweeping,
)

PAGE = Path(__file__).resolve().parents[2] / "docs" / "explanation" / "performance.md"


class Result(NamedTuple):
    """One figure, and its aim if it has one."""

    what: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    def row(self) -> str:
        aim = met = ""
        if self.at_least is not None:
            aim, met = f"at least {self.at_least:,g}", "yes" if self.value >= self.at_least else "**no**"
        elif self.at_most is not None:
            aim, met = f"at most {self.at_most:,g}", "yes" if self.value <= self.at_most else "**no**"
        return f"| {self.what} | {_short(self.value)} | {aim} | {met} | {self.detail} |"


def _short(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def ratio(what: str, above: float, below: float, unit: str = "s", **aim: float) -> Result:
    """The ratio of two figures from one run."""
    return Result(what, above / below, f"{_short(above)} {unit} over {_short(below)} {unit}", **aim)


def engine() -> Iterator[Result]:
    taken = engines.against_plain("faspeel", 100)
    yield ratio(
        "Faspeel: the plain engine's time over the fast one's", taken["plain"], taken["fast"], at_least=300
    )
    taken = engines.against_plain("fysigunkus", 10)
    yield ratio("Fysigunkus: the same", taken["plain"], taken["fast"], at_least=50)
    taken = engines.games()
    yield ratio(
        "A default Fysigunkus run over a Faspeel one", taken["fysigunkus"], taken["faspeel"], at_most=15
    )
    taken = engines.luck()
    yield ratio("Faspeel with `luck` on over off", taken["on"], taken["off"], at_least=5)
    taken = engines.exact_table()
    yield ratio("The exact payoff table over a default run", taken["table"], taken["run"], at_most=10)
    taken = engines.floor()
    yield ratio("A default run over the floor", taken["on"], taken["floor"])
    yield ratio("The same with `luck` off", taken["off"], taken["floor"])


def memes() -> Iterator[Result]:
    taken = engines.own_memes()
    yield ratio(
        "A run with six memes of one's own over a default run", taken["six"], taken["default"], at_most=1.3
    )
    yield ratio("A run with a meme that asks `warned`", taken["warned"], taken["default"], at_most=2)


def invention() -> Iterator[Result]:
    for game in ("Faspeel", "Fysigunkus"):
        taken = inventing.with_and_without(game.lower())
        what = f"{game}: a run with `invention` 1 over one without"
        yield ratio(what, taken["inventing"], taken["without"], at_most=2)
        what = f"{game}: seconds more for a process's first run with invention"
        yield Result(what, inventing.first_run(game.lower()), "")
    got = inventing.long_run()
    what = "With invention, step 20,000 over step 500"
    yield ratio(what, got["late"] * 1e3, got["early"] * 1e3, "ms", at_most=1.5)
    yield Result("Invented memes that have lived by then", got["lived"], f"of {got['possible']:,} rules")
    taken, peak = inventing.ten_times()
    yield ratio(
        "With invention, the time of ten times the agents", taken["large"], taken["small"], at_most=12
    )
    yield ratio("The same in memory", peak["large"], peak["small"], "MB", at_most=12)


def chess() -> Iterator[Result]:
    taken = boards.against_faspeel()
    yield ratio("A default chess run over a Faspeel one", taken["chess"], taken["faspeel"], at_most=5)
    taken = boards.ten_times()
    yield ratio("Chess: the time of ten times the agents", taken["large"], taken["small"], at_most=12)


def peer() -> Iterator[Result]:
    taken = peers.against_egttools()
    yield ratio("Prisoner's dilemma: EGTtools' time over ours", taken["peer"], taken["ours"], at_least=25)
    taken = peers.against_axelrod(to_fixation=True)
    what = "A Moran process to fixation: Axelrod's time over ours"
    yield ratio(what, taken["peer"], taken["ours"], at_least=1000)
    taken = peers.against_axelrod(to_fixation=False)
    yield ratio("Only its first 64 updates", taken["peer"], taken["ours"])


def threads() -> Iterator[Result]:
    taken = engines.threads()
    gains = taken["one"] / taken["two"], 2 * taken["one"] / taken["processes"]
    yield ratio("The gain of two threads over that of two processes", *gains, "times", at_least=0.85)


def size() -> Iterator[Result]:
    cost = engines.scale()
    what = "Time for a tie, at 1,000,000 agents over 10,000"
    yield ratio(what, cost["large"] * 1e9, cost["small"] * 1e9, "ns", at_most=2)
    run = engines.million()
    what = "Peak MB: 1,000,000 agents, 100 steps, saved"
    yield Result(what, run["megabytes"], f"{run['seconds']:.0f} s in all", at_most=2000)
    peak = engines.long_run()
    yield ratio("Peak memory at 5,000 steps over 500", peak["long"], peak["short"], "MB", at_most=1.2)


def command() -> Iterator[Result]:
    taken = engines.start_up()
    yield ratio("The whole `memetics run` over importing Mesa", taken["run"], taken["mesa"], at_most=4)


def files() -> Iterator[Result]:
    taken = reading.measure()
    yield ratio(
        "Reading a million ties: our time over networkx's", taken["ours"], taken["networkx"], at_most=2
    )
    taken = saving.measure()
    yield ratio("Saving a run of 100,000 agents over making it", taken["save"], taken["run"], at_most=0.25)
    yield Result("MB of that record", taken["megabytes"], "", at_most=100)


def sweeps() -> Iterator[Result]:
    got = sweeping.measure()
    bare, one = got["bare_seconds"], got["one_worker_seconds"]
    yield ratio("A sweep's time over its bare simulations'", one, bare, at_most=1.15)
    gains = one / got["two_workers_seconds"], bare / got["two_bare_seconds"]
    yield ratio("The gain of two workers over that of two processes", *gains, "times", at_least=0.85)
    peaks = got["megabytes_at_10000"], got["megabytes_at_1000"]
    yield ratio("A sweep's peak memory at 10,000 runs over 1,000", *peaks, "MB")
    yield Result("Files of a sweep of 10,000 runs", got["files_at_10000"], "")


def why() -> Iterator[Result]:
    taken = explaining.measure()
    yield ratio("`why` over a default run, by the clock", taken["clock"], taken["run"], at_most=300)
    yield ratio("The same, in the time of all processors", taken["processors"], taken["run"], at_most=300)


def dashboard() -> Iterator[Result]:
    got = frames.measure()
    what = "Frames a second at 400 agents: ours over Mesa's `SolaraViz`"
    yield ratio(what, got["ours_400"], got["mesa_400"], "a second", at_least=10)
    yield Result("Frames a second at 10,000 agents", got["ours_10000"], "", at_least=10)
    yield Result("The cost of frame 2,000 over frame 20", got["frame_2000_over_frame_20"], "", at_most=1.5)
    yield Result("Frames drawn after Pause", got["frames_after_pause"], "", at_most=2)


def page() -> Iterator[Result]:
    got = publishing.measure()
    yield ratio("A default run in Chromium over a native one", got["browser"], got["native"], at_most=3)
    yield Result("MB of the example essay's page", got["megabytes"], "", at_most=1)
    what = "The longest pause between two frames while it checks itself, in ms"
    yield Result(what, got["pause"], f"{got['check']:.0f} s in all", at_most=200)


BENCHMARKS: dict[str, Callable[[], Iterator[Result]]] = {
    group.__name__: group
    for group in (
        *(engine, memes, invention, chess, peer, threads, size),
        *(command, files, sweeps, why, dashboard, page),
    )
}


def write_rows(results: list[Result]) -> None:
    """Put results in the page's table, each in place of the row with its name."""
    text = PAGE.read_text("utf-8")
    for result in results:
        old = re.search(rf"^\| {re.escape(result.what)} \|.*$", text, re.MULTILINE)
        end = text.rindex("|\n", 0, text.index("\n## What limits")) + 2
        start, end, row = (*old.span(), result.row()) if old else (end, end, result.row() + "\n")
        text = text[:start] + row + text[end:]
    PAGE.write_text(text, "utf-8")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--write", is_flag=True, help="Put the figures in docs/explanation/performance.md.")
def main(names: tuple[str, ...], write: bool) -> None:
    """Run the named groups of benchmarks, or all. Keep the machine otherwise idle."""
    click.echo(f"{platform.platform()}, {os.cpu_count()} processors, Python {platform.python_version()}")
    for name in names or BENCHMARKS:
        for result in BENCHMARKS[name]():
            click.echo(result.row())
            if write:
                write_rows([result])


if __name__ == "__main__":
    main()
