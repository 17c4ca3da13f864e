"""The Play page. The browser is given only the scenes of the person's own seat, and no seed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import solara

from memetics.core.errors import unknown
from memetics.engines.opponents import HARD, Opponent, by_lot, from_society, sit_against
from memetics.games import built_in_games
from memetics.games.interface import Game, HumanPlay, Scene
from memetics.parameters.catalogue import catalogue
from memetics.viz.dashboard.jobs import Job, Wait
from memetics.viz.dashboard.kit import Board, Button, Field, Form, script, tag
from memetics.viz.dashboard.parts import Part, Prose, terms
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.glossary import glossary
from memetics.viz.palette import meme_colour

_GAMES = {game.name: game for game in built_in_games() if game.sit}
_LOT, _CHOSEN, _AGENT = "lot", "chosen", "agent"
_OPPONENTS = {
    _LOT: "A strategy drawn by lot",
    _CHOSEN: "A strategy that I choose",
    HARD: "The hard player, who reads me",
    _AGENT: "An agent of the running society",
}
_MOST_EARLIER = 60  # lines
_TABLE = catalogue()["table"]
_SEATS = [str(seats) for seats in range(1, int(_TABLE.highest or 2))]
_USUAL_SEATS = str(_TABLE.default - 1)


@dataclass(frozen=True, eq=False)
class _Position:
    """A game as it stands between two choices."""

    turn: int  # new with every position, so that a second click on an old choice does nothing
    game: Game
    opponents: Sequence[Opponent]
    sitting: HumanPlay
    scenes: Sequence[Scene]
    choices: Mapping[str, str]
    told: int  # how many of the scenes came before the last choice

    @property
    def names(self) -> list[str]:
        """By seat, as the scenes call them."""
        seats = [f"Player {seat}" if self.game.table_size else "The computer" for seat in range(2, 10)]
        pairs = zip(seats, self.opponents, strict=False)
        return ["You", *(f"{seat} ({one.name})" if one.name else seat for seat, one in pairs)]


class _Table:
    """A visitor's game, and the settings for the next."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.job: Job[_Position] = Job(session)
        self._turns = count()
        self.first = next(
            (game.name for game in session.simulation.games if game.name in _GAMES), next(iter(_GAMES))
        )
        self.settings = solara.Reactive({"game": self.first, "against": _LOT, "seats": _USUAL_SEATS})

    def change(self, values: dict[str, str]) -> None:
        self.settings.set(self.settings.value | values | ({"against": _LOT} if "game" in values else {}))

    def begin(self) -> None:
        if not (self.job.result or self.job.task):
            self.deal()

    def deal(self, values: dict[str, str] | None = None) -> None:
        self.settings.set(self.settings.value | (values or {}))
        self._session.message.set(None)
        with self._session.reporting():
            if (game := _GAMES.get(self.settings.value["game"])) is None:
                raise unknown("game", self.settings.value["game"], _GAMES)
            opponents = self._opponents(game, self.settings.value)
            self._move("Dealing", game, opponents, lambda: sit_against(game, opponents), 0)

    def choose(self, _: Part, message: dict[str, Any]) -> None:
        now = self.job.result
        if now is None or self.job.task or message["turn"] != now.turn:
            return

        def play() -> HumanPlay:
            now.sitting.choose(str(message["choice"]))
            return now.sitting

        self._move("Playing", now.game, now.opponents, play, len(now.scenes))

    def close(self) -> None:
        self.job.close()

    def _opponents(self, game: Game, settings: dict[str, str]) -> list[Opponent]:
        seats = int(settings["seats"]) if game.table_size and settings["seats"] in _SEATS else 1
        if settings["against"] == HARD:
            return [Opponent(None)] * seats
        if settings["against"] == _CHOSEN:
            memes = (settings.get(f"{game.name}_{locus.name}", locus.names[0]) for locus in game.loci)
            return [Opponent(game.read("/".join(memes)))] * seats
        if settings["against"] == _AGENT:
            text = settings.get("agents", "")
            agents = [name for name in (text.split(",") if seats > 1 else [text]) if name.strip()]
            return from_society(
                self._session.simulation, game, agents, seats, settings.get("audience", "kin")
            )
        return by_lot(game, seats)

    def _move(
        self, doing: str, game: Game, opponents: Sequence[Opponent], play: Callable[[], HumanPlay], told: int
    ) -> None:
        def work(_: object) -> _Position:
            sitting = play()
            return _Position(
                next(self._turns), game, opponents, sitting, sitting.scenes(), sitting.choices(), told
            )

        self.job.start(doing, work)


class _Turn(Part):
    _esm = script("turn.js")


@solara.component
def Play() -> None:
    table = use_session().keep(_Table)
    solara.use_effect(table.begin, [])
    now = table.job.result
    with tag("div", class_="page beside play"):
        with tag("section", class_="card game", aria_label="The game"):
            with tag("div", class_="heading"):
                tag("h2", f"Play {now.game.title}" if now else "Play")
                Wait(table.job)
            if now:
                Board(now.scenes[-1:], now.names, controls=False)
                _Turn.element(content=_turn_content(now), on_say=table.choose)
                if not now.choices:
                    _Unmasking(now, table.deal)
        with tag("div", class_="stack aside"):
            _Rules(now.game if now else _GAMES[table.first])
            with tag("section", class_="card"):
                tag("h2", "Choose a game")
                Form(_fields(table), "New game", table.deal, table.change)
        if now and not now.choices:
            with tag("section", class_="card"):
                tag("h2", "Look back over the game")
                Board(now.scenes, now.names, at=0)


@solara.component
def _Rules(game: Game) -> None:
    with tag("section", class_="card"):
        tag("h2", f"How to play {game.title}")
        Prose(game.rules_in_brief, glossary([game]), "ol")


@solara.component
def _Unmasking(now: _Position, again: Callable[[], None]) -> None:
    """What each opponent's memes were. It is drawn only once the game is over."""
    with tag("div", class_="stack unmasking", role="region", aria_label="Whom you played"):
        for seat, opponent in zip(now.names[1:], now.opponents, strict=True):
            if opponent.strategy is None:
                tag(
                    "p",
                    "The hard player has no memes. It guesses your strategy, and plays the best reply to it.",
                )
                continue
            who = f"{seat}, {opponent.origin}," if opponent.origin else seat
            tag("h3", f"{who} had these ", tag("span", "memes", class_="term", tip=terms()["meme"]))
            with tag("ul"):
                for locus, meme in zip(now.game.loci, now.game.memes_of(opponent.strategy), strict=True):
                    colour = f"background: {meme_colour(now.game, meme.name)}"
                    name = tag("b", meme.name, tip=f"Its {locus.name}: {locus.about}.")
                    tag("li", tag("i", class_="swatch", style=colour), name, tag("span", meme.habit))
        with tag("div", class_="row"):
            Button("Play again", again, "button primary")


def _turn_content(now: _Position) -> dict[str, Any]:
    lines = [{"words": scene.words, "marks": scene.marks} for scene in now.scenes]
    earlier, latest = lines[: now.told][-_MOST_EARLIER:], lines[now.told :]
    return {"turn": now.turn, "earlier": earlier, "latest": latest, "choices": list(now.choices.items())}


def _fields(table: _Table) -> list[Field]:
    settings = table.settings.value
    game, against = _GAMES.get(settings["game"], next(iter(_GAMES.values()))), settings["against"]
    offered = {kind: label for kind, label in _OPPONENTS.items() if kind != HARD or game.has_hard_player}

    def choice(name: str, label: str, choices: Mapping[str, str], help: str, shown: object = True) -> Field:
        value = settings.get(name, next(iter(choices)))
        return Field(name, label, "choice", value, help, tuple(choices.items()), hidden=not shown)

    memes = [
        choice(
            f"{game.name}_{locus.name}",
            locus.name.capitalize(),
            {meme.name: f"{meme.name}: {meme.habit}" for meme in locus.memes},
            f"The locus for {locus.about}.",
            against == _CHOSEN,
        )
        for locus in game.loci
    ]
    agents = Field(
        "agents",
        "Agents" if game.table_size else "Agent",
        value=settings.get("agents", ""),
        help="A number or a name, as on Watch. Put commas between several. Empty seats go by lot.",
        placeholder="drawn by lot",
        hidden=against != _AGENT,
    )
    audiences = {"kin": "kin", "stranger": "a stranger"}
    return [
        choice("game", "Game", {name: each.title for name, each in _GAMES.items()}, game.about),
        choice("against", "Against", offered, "Its memes are told when the game is over."),
        choice("seats", "Opponents", {seats: seats for seats in _SEATS}, "How many play.", game.table_size),
        *memes,
        agents,
        choice("audience", "It treats me as", audiences, terms()["audience"], against == _AGENT),
    ]
