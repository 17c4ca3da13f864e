"""A visitor's game, the settings for the next, and whether the guide is wanted."""

from typing import Any

from memetics.core.errors import InputError
from memetics.viz.dashboard.jobs import Job
from memetics.viz.dashboard.parts import Part
from memetics.viz.dashboard.play.position import GO_ON, Position
from memetics.viz.dashboard.play.settings import LOT, new_deal
from memetics.viz.dashboard.session import Session


class Playing:
    """The Play page's state. Get it with `session.keep(Playing)`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.job: Job[Position] = Job(session)
        self._settings = session.remembered("play.settings", dict[str, str]())
        self._saved = session.remembered("play.game", dict[str, str]())
        self._learnt = session.remembered("play.learnt", list[str]())

    @property
    def settings(self) -> dict[str, str]:
        """What the visitor has set in the form."""
        return {name: value for name, value in self._settings.value.items() if isinstance(value, str)}

    def change(self, values: dict[str, str]) -> None:
        self._settings.set(self.settings | values | ({"against": ""} if "game" in values else {}))

    def begin(self) -> None:
        """Go on with the game that the browser kept, unless it is unplayed and the house rules changed."""
        saved, simulation = self._saved.value, self._session.simulation
        try:
            deal = new_deal(self.settings | {"against": ""}, simulation)
        except InputError:  # the society cannot fill two sides
            deal = new_deal(self.settings | {"against": LOT}, simulation)

        def current(now: Position | None) -> Position | None:
            is_old = now and now.deal.game.name == deal.game.name and now.deal.game.house != deal.game.house
            return None if now and is_old and not now.moves else now

        if not self.job.task and not current(self.job.result):
            self.job.start(
                "Dealing", lambda _: current(Position.resumed(saved)) or Position.first(deal), self._keep
            )

    def deal(self, values: dict[str, str] | None = None) -> None:
        self._settings.set(self.settings | (values or {}))
        self._session.message.set(None)
        with self._session.reporting():
            deal = new_deal(self.settings, self._session.simulation)
            self.job.start("Dealing", lambda _: Position.first(deal), self._keep)

    def choose(self, _: Part, message: dict[str, Any]) -> None:
        now = self.job.result
        if now and not self.job.task and message["turn"] == now.turn:
            self.job.start("Playing", lambda _: now.after(str(message["choice"])), self._moved)

    def is_guided(self, now: Position) -> bool:
        """A game is guided until one round of it has been played, or the guide is skipped."""
        return now.deal.game.name not in self._learnt.value

    def guide(self, now: Position, wanted: bool) -> None:
        others = [name for name in self._learnt.value if name != now.deal.game.name]
        self._learnt.set(others if wanted else [*others, now.deal.game.name])

    def close(self) -> None:
        self.job.close()

    def _moved(self, now: Position) -> None:
        self._keep(now)
        has_played = any(move != GO_ON for move in now.moves)  # a round can end before the person's turn
        if has_played and (now.moves[-1] == GO_ON or not now.choices):
            self.guide(now, False)

    def _keep(self, now: Position) -> None:
        self._saved.set(now.saved())
