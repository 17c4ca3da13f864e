"""The form that chooses the next game, and the deal that it asks for."""

from collections.abc import Mapping, Sequence

from memetics.core.inputs import seed_or_drawn
from memetics.core.phrases import capital
from memetics.engines.opponents import HARD, Opponent, by_lot, from_society
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.records.inventions import Invention
from memetics.viz.dashboard.kit import Field
from memetics.viz.dashboard.parts import terms
from memetics.viz.dashboard.play.position import GAMES, Deal
from memetics.viz.dashboard.watch.inventions import taken_hold
from memetics.viz.dashboard.watch.words import meme_choices
from memetics.viz.drawing.description import has_two_audiences

LOT, _CHOSEN, _AGENT = "lot", "chosen", "agent"
_OPPONENTS = {
    LOT: "A strategy drawn by lot",
    _CHOSEN: "A strategy that I choose",
    HARD: "The hard player, who reads me",
    _AGENT: "An agent of the running society",
}
_AUDIENCES = {"kin": "kin", "stranger": "a stranger"}
_TABLE = catalogue()["table"]
_SEATS = {str(seats): str(seats) for seats in range(1, int(_TABLE.highest or 2))}


def game_chosen(settings: Mapping[str, str], simulation: Simulation) -> Game:
    """The game that the form names, or else the first of the run's that a person can play.

    One that the run plays has the run's house rules and memes.
    """
    played = {game.name: game for game in simulation.games}
    name = next(name for name in (settings.get("game"), *played, *GAMES) if name in GAMES)
    return played.get(name, GAMES[name])


def fields(
    settings: Mapping[str, str], game: Game, has_audiences: bool = True, inventions: Sequence[Invention] = ()
) -> list[Field]:
    """The form. A setting that is not among its field's choices gives way to the usual one."""

    def choice(
        name: str, label: str, choices: Mapping[str, str], help: str, shown: object = True, usual: str = ""
    ) -> Field:
        value = settings[name] if settings.get(name) in choices else usual or next(iter(choices), "")
        return Field(name, label, "choice", value, help, tuple(choices.items()), hidden=not shown)

    offered = {kind: label for kind, label in _OPPONENTS.items() if kind != HARD or game.has_hard_player}
    against = choice("against", "Against", offered, "Its memes are told when the game is over.")
    lengths = {name: f"{capital(name)}: {words}" for name, words in game.lengths}
    memes = [
        choice(
            f"{game.name}_{locus.name}",
            capital(locus.name),
            meme_choices(game, locus, inventions),
            f"The locus for {locus.about}.",
            against.value == _CHOSEN,
        )
        for locus in game.loci
    ]
    agents = Field(
        "agents",
        "Agents" if game.table_size else "Agent",
        value=settings.get("agents", ""),
        help="A number or a name, as on Watch. Put commas between several. Empty seats go by lot.",
        placeholder="drawn by lot",
        hidden=against.value != _AGENT,
    )
    return [
        choice(
            "game", "Game", {name: each.title for name, each in GAMES.items()}, game.about, usual=game.name
        ),
        choice("length", "Length", lengths, "The highest score at the end wins.", lengths),
        against,
        choice("seats", "Opponents", _SEATS, "How many play.", game.table_size, str(_TABLE.default - 1)),
        *memes,
        agents,
        choice(
            "audience",
            "It treats me as",
            _AUDIENCES,
            terms()["audience"],
            against.value == _AGENT and has_audiences,
        ),
    ]


def new_deal(settings: Mapping[str, str], simulation: Simulation) -> Deal:
    """A game as the form describes it, with new luck."""
    game = game_chosen(settings, simulation)
    shown = {
        field.name: field.value
        for field in fields(settings, game, has_two_audiences(simulation), taken_hold(simulation))
        if not field.hidden
    }
    opponents = _opponents(game, shown, simulation)
    has_invented = any((one.strategy or 0) >= len(game.listed.strategies) for one in opponents)
    return Deal(game if has_invented else game.listed, opponents, shown.get("length"), seed_or_drawn(None))


def _opponents(game: Game, shown: Mapping[str, str], simulation: Simulation) -> list[Opponent]:
    seats = int(shown.get("seats", 1))
    if shown["against"] == HARD:
        return [Opponent(None)] * seats
    if shown["against"] == _CHOSEN:
        return [Opponent(game.read("/".join(shown[f"{game.name}_{one.name}"] for one in game.loci)))] * seats
    if shown["against"] == _AGENT:
        named = shown["agents"].split(",") if seats > 1 else [shown["agents"]]
        return from_society(
            simulation, game, list(filter(str.strip, named)), seats, shown.get("audience", "kin")
        )
    return by_lot(game, seats)
