"""What a visitor has in the editor of memes, and what the editor's buttons do to the run."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import solara

from memetics.core.errors import InputError
from memetics.games.interface import Meme
from memetics.games.language.definitions import game_of, writable
from memetics.games.language.parsing import LONGEST_RULE, read_rule
from memetics.games.language.rules import Rule
from memetics.runs import editing
from memetics.runs.editing import Opening
from memetics.runs.prospects import Prospects, prospects
from memetics.viz.dashboard.jobs import Job, Task
from memetics.viz.dashboard.session import Message, Session
from memetics.viz.dashboard.watch.draft import USUAL_NAME, Reading, first_rule, free_name, read_draft
from memetics.viz.dashboard.watch.state import WRITE, Watching
from memetics.viz.dashboard.watch.words import usual_count

_LONGEST_KEPT = 2 * LONGEST_RULE


class Writing:
    """Get it with `session.keep(Writing)`. The draft outlasts a reload, and belongs to no one run."""

    def __init__(self, session: Session) -> None:
        self._session, self._watching = session, session.keep(Watching)
        self._draft = session.remembered("watch.meme", dict[str, str]())
        self.heard = solara.Reactive(0)  # the number of the browser's latest edit
        self.job: Job[Prospects | str] = Job(session)  # text says why there are none
        self._judged: Any = None
        self._read: tuple[Any, Reading] | None = None

    @property
    def name(self) -> str:
        return self._kept("name", free_name(USUAL_NAME, self._session.timeline.plan))

    @property
    def text(self) -> str:
        """A rule for another game waits until that is played again."""
        games = self._session.simulation.games
        return self._kept("text", "") if self._last_kept_rule() else first_rule(games)

    @property
    def last_rule(self) -> Rule:
        """What the menus show, also while the text has a mistake."""
        games = self._session.simulation.games
        return (
            self.reading.rule or self._last_kept_rule() or read_rule(first_rule(games), writable(games)[0][1])
        )

    @property
    def reading(self) -> Reading:
        key = self.name, self.text, self._session.timeline.plan
        if self._read is None or self._read[0] != key:
            self._read = key, read_draft(*key)
        return self._read[1]

    def edit(self, _: Any, message: dict[str, Any]) -> None:
        """Take what the editor now holds. A change to the rule of one of the run's memes is a new meme."""
        plan = self._session.timeline.plan
        name, text = (str(message[key])[:_LONGEST_KEPT] for key in ("name", "text"))
        meme = self._meme_named(name)
        if meme and meme.is_own and text != self.text and read_draft(name, text, plan).rule != meme.sentence:
            name = free_name(name, plan)
        elif meme and meme.is_invented and text != self.text:
            name = free_name(USUAL_NAME, plan)
        self._keep(name, text)
        self.heard.set(int(message["edit"]))

    def copy(self, name: str) -> None:
        """Put one of the run's memes in the editor, and show that."""
        if (meme := self._meme_named(name)) and meme.sentence:
            if not (meme.is_own or meme.is_invented):
                name = free_name(f"my_{name}", self._session.timeline.plan)
            self._keep(name, str(meme.sentence))
            self._watching.set(panel=WRITE)

    def judge(self) -> None:
        """Work out how the draft would fare at the step in view, unless that is known."""
        simulation, meme = self._session.simulation, self.reading.meme
        wanted = meme and (meme, self._session.timeline.plan, simulation.step)
        if meme is None or wanted == self._judged:
            return
        is_like = self._judged and self._judged[0].rule.locus == meme.rule.locus
        self._judged, still = wanted, simulation.copy()

        def work(task: Task) -> Prospects | str:
            try:
                return prospects(still, str(meme.rule), meme.name, lambda *_: task.progress(0, 0))
            except InputError as error:
                return str(error)

        self.job.start("Playing it against the society", work, afresh=not is_like)

    def plant(self) -> None:
        """Plant the draft at the present step."""
        simulation, (game, _, meme, *_) = self._session.simulation, self.reading
        if meme is None:
            return
        strategy, count = editing.host_for(simulation, game, meme.name), usual_count(simulation)
        self._watching.look = (
            [each.name for each in simulation.games].index(game.name),
            editing.locus_of(game, meme.name),
        )
        self._keep(self.name, self.text)
        if self.reading.is_invented:
            self._watching.intervene(plant=strategy, count=count, where="cluster")
            return
        self._change(
            lambda run: editing.with_plant(
                editing.with_meme(run, meme), meme.name, plant=strategy, count=count, where="cluster"
            )
        )

    def add(self) -> None:
        """Define the draft, and change nothing else."""
        if (meme := self.reading.meme) and not self.reading.is_invented:
            self._keep(self.name, self.text)
            self._change(lambda run: editing.with_meme(run, meme))

    def start_with(self, name: str) -> None:
        self._change(lambda run: editing.in_from_the_start(run, name))

    def remove(self, name: str) -> None:
        self._change(lambda run: editing.without_meme(run, name))

    def close(self) -> None:
        self.job.close()

    def _change(self, change: Callable[[Opening], Opening]) -> None:
        session, before = self._session, self._session.simulation
        with session.reporting():
            self._watching.go_on_as(change(self._watching.run))
            if (step := editing.first_difference(before, session.simulation)) is not None:
                cause = "Draws by lot among memes go by their order in the alphabet"
                if before.history.invented:
                    cause += ", and nobody invents a meme of yours while it is out of the pool"
                session.message.value = Message(
                    f"This has changed the run's past, from step {step:,}. {cause}. "
                    "Back returns to the run as it was.",
                    "notice",
                )

    def _keep(self, name: str, text: str) -> None:
        rule = read_draft(name, text, self._session.timeline.plan).rule or self.last_rule
        self._draft.set({"name": name, "text": text, "rule": str(rule)})

    def _kept(self, key: str, otherwise: str) -> str:
        value = self._draft.value.get(key)
        return value[:_LONGEST_KEPT] if isinstance(value, str) else otherwise

    def _last_kept_rule(self) -> Rule | None:
        with suppress(InputError):
            if found := game_of(text := self._kept("rule", ""), self._session.simulation.games):
                return read_rule(text, found[1])
        return None

    def _meme_named(self, name: str) -> Meme | None:
        return next(filter(None, (game.meme_named(name) for game in self._session.simulation.games)), None)
