"""Every benchmark: `uv run --group benchmarks python -m memetics.experiments.benchmarks [NAME ...]`."""

import os
import platform
from collections.abc import Callable, Iterator

import click

from memetics.engines.when_to_compile import WORTH_PAIRS, expect_rounds
from memetics.experiments.benchmarks import (
    boards,
    engines,
    frames,
    inventing,
    peers,
    publishing,
    reading,
    release_1,
    saving,
    sweeping,
    waiting,
)
from memetics.experiments.benchmarks.results import Result, ratio, row, verdict, write_row


def waits() -> Iterator[Result]:
    for what, arguments in waiting.COMMANDS.items():
        yield Result(what, waiting.seconds(arguments), unit="s")


def release() -> Iterator[Result]:
    yield ratio("The steps of a default run", *release_1.steps(8), at_least=2.5)
    yield ratio("The steps of a default Fysigunkus run", *release_1.steps(2, game="fysigunkus"), at_least=1.5)
    for what, aim, (then, now) in (
        ("`memetics run`, with its figure", 1.5, release_1.command("run", "--seed", "1")),
        ("The same with nothing compiled", 1, release_1.command("run", "--seed", "1", is_cold=True)),
        ("A sweep of 120 default runs", 2, release_1.command(*release_1.SWEEP)),
    ):
        yield ratio(what, then.seconds, now.seconds, at_least=aim)


def large() -> Iterator[Result]:
    yield ratio("The steps of a run of 100,000 agents", *release_1.steps(1, agents=100_000), at_least=2)
    then, now = release_1.command("run", "--seed", "1", "--agents", "1000000", "--steps", "20")
    yield ratio("A million agents for 20 steps, saved", then.seconds, now.seconds)
    yield ratio("The peak memory of that", then.megabytes, now.megabytes, "MB", at_least=1)


def engine() -> Iterator[Result]:
    taken = engines.against_plain("faspeel", 100)
    yield ratio(
        "Faspeel: the plain engine's time over the fast one's", taken["plain"], taken["fast"], at_least=300
    )
    taken = engines.against_plain("fysigunkus", 10)
    yield ratio("Fysigunkus: the same", taken["plain"], taken["fast"], at_least=50)
    taken = engines.luck()
    yield ratio("Faspeel with `luck` on over off", taken["on"], taken["off"])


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
        yield Result(what, inventing.first_run(game.lower()))
    got = inventing.long_run()
    what = "With invention, step 20,000 over step 500"
    yield ratio(what, got["late"] * 1e3, got["early"] * 1e3, "ms", at_most=1.5)
    yield Result("Invented memes that have lived by then", got["lived"], unit=f"of {got['possible']:,} rules")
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


def egttools() -> Iterator[Result]:
    taken = peers.against_egttools()
    yield ratio("Prisoner's dilemma: EGTtools' time over ours", taken["peer"], taken["ours"], at_least=25)


def axelrod() -> Iterator[Result]:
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
    peak = engines.long_run()
    yield ratio("Peak memory at 5,000 steps over 500", peak["long"], peak["short"], "MB", at_most=1.2)


def files() -> Iterator[Result]:
    taken = reading.measure()
    yield ratio(
        "Reading a million ties: our time over networkx's", taken["ours"], taken["networkx"], at_most=2
    )
    taken = saving.measure()
    yield ratio("Saving a run of 100,000 agents over making it", taken["save"], taken["run"], at_most=0.25)
    yield Result("MB of that record", taken["megabytes"], at_most=100)


def sweeps() -> Iterator[Result]:
    got = sweeping.measure()
    bare, one = got["bare_seconds"], got["one_worker_seconds"]
    yield ratio("A sweep's time over its bare simulations'", one, bare, at_most=1.15)
    gains = one / got["two_workers_seconds"], bare / got["two_bare_seconds"]
    yield ratio("The gain of two workers over that of two processes", *gains, "times", at_least=0.85)
    peaks = got["megabytes_at_10000"], got["megabytes_at_1000"]
    yield ratio("A sweep's peak memory at 10,000 runs over 1,000", *peaks, "MB")
    yield Result("Files of a sweep of 10,000 runs", got["files_at_10000"])


def opening() -> Iterator[Result]:
    what = "The dashboard's first picture, with nothing compiled over warm"
    yield ratio(what, *frames.first_pictures(), at_most=1.5)


def dashboard() -> Iterator[Result]:
    got = frames.measure()
    what = "Frames a second at 400 agents: ours over Mesa's `SolaraViz`"
    yield ratio(what, got["ours_400"], got["mesa_400"], "a second", at_least=10)
    yield Result("Frames a second at 10,000 agents", got["ours_10000"], at_least=10)
    yield Result("The cost of frame 2,000 over frame 20", got["frame_2000_over_frame_20"], at_most=1.5)
    yield Result("Frames drawn after Pause", got["frames_after_pause"], at_most=2)


def page() -> Iterator[Result]:
    got = publishing.measure()
    yield ratio("A default run in Chromium over a native one", got["browser"], got["native"], at_most=3)
    yield Result("MB of the example essay's page", got["megabytes"], at_most=1)
    what = "The longest pause between two frames while it checks itself, in ms"
    yield Result(what, got["pause"], at_most=200)
    yield Result("A reader's check of the example essay", got["check"], unit="s")


BENCHMARKS: dict[str, Callable[[], Iterator[Result]]] = {
    group.__name__: group
    for group in (
        *(waits, release, large, engine, egttools, axelrod, memes, invention, chess),
        *(threads, size, files, sweeps, opening, dashboard, page),
    )
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--passes", type=click.IntRange(min=2), default=5, help="How often to run each group.")
@click.option("--write", is_flag=True, help="Put the figures in docs/explanation/performance.md.")
def main(names: tuple[str, ...], passes: int, write: bool) -> None:
    """Run the named groups of benchmarks, or all. Keep the machine otherwise idle."""
    click.echo(f"{platform.platform()}, {os.cpu_count()} processors, Python {platform.python_version()}")
    expect_rounds(WORTH_PAIRS)  # so that nothing is compiled in the middle of a timing
    for name in names or BENCHMARKS:
        for results in zip(*[list(BENCHMARKS[name]()) for _ in range(passes)], strict=True):
            click.echo(f"{row(results)} {verdict(results)}")
            if write:
                write_row(results)


if __name__ == "__main__":
    main()
