"""The order of a step. Every engine, compiled or not, takes its steps through `take_step`."""

from typing import Any, NamedTuple

from memetics.core.compiling import method, rule


@rule
def take_step(engine: Any, events: Any, step: int) -> None:
    """One step, from step 1 on. Step 0 has only its events and its bout."""
    begin_step(engine, step)
    happen(events, step)
    hold_bout(engine, step)


@rule
def begin_step(engine: Any, step: int) -> None:
    """All that comes before a step's events."""
    remember(engine, step)
    if engine.settings.random_order:  # it judges by fresh games
        recall(engine, step)
    learn(engine, step)
    shun(engine, step)


@rule
def hold_bout(engine: Any, step: int) -> None:
    """The end of a step. It is held again after an intervention."""
    recall(engine, step)
    play(engine, step)


@method
def remember(engine: Any, step: int) -> None:
    """Everyone commits to memory who misled it in the last bout."""
    engine.remember(step)


@method
def recall(engine: Any, step: int) -> None:
    """Everyone calls to mind which neighbours have wronged it, and hears of those who wronged others."""
    engine.recall(step)


@method
def learn(engine: Any, step: int) -> None:
    """Everyone imitates, and then mutates."""
    engine.learn(step)


@method
def shun(engine: Any, step: int) -> None:
    """Those who were deceived may move their ties."""
    engine.shun(step)


@method
def happen(events: Any, step: int) -> None:
    """Whatever was planned for this step takes place."""
    events.happen(step)


@method
def play(engine: Any, step: int) -> None:
    """Everyone plays, and has a new payoff."""
    engine.play(step)


class NoEvents(NamedTuple):
    """For steps in which nothing is planned."""

    def happen(self, step: int) -> None:
        pass
