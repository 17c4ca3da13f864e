"""The form that chooses the next game, and the deal that it asks for."""

from collections.abc import Mapping
from dataclasses import replace

from memetics.core.inputs import seed_or_drawn
from memetics.core.phrases import capital
from memetics.engines.opponents import (
    HARD,
    Opponent,
    Side,
    as_played_in,
    by_lot,
    can_play,
    from_society,
    sides_from_society,
)
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.records.wording import society_phrase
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
_OWN_FOLD = "My pieces' memes"
_AUDIENCES = {"kin": "kin", "stranger": "a stranger"}
_TABLE = catalogue()["table"]
_SEATS = {str(seats): str(seats) for seats in range(1, int(_TABLE.highest or 2))}


def game_chosen(settings: Mapping[str, str], simulation: Simulation) -> Game:
    """The game that the form names, or else the first of the run's that a person can play.

    One that has the memes of the run's game also has the run's house rules and own memes.
    """
    played = [game.name for game in simulation.games]
    name = next(name for name in (settings.get("game"), *played, *GAMES) if name in GAMES)
    return as_played_in(simulation, GAMES[name])


def fields(settings: Mapping[str, str], game: Game, simulation: Simulation) -> list[Field]:
    """The form. A setting that is not among its field's choices gives way to the usual one."""
    has_sides, inventions = bool(game.boards), taken_hold(simulation)

    def choice(
        name: str, label: str, choices: Mapping[str, str], help: str, shown: object = True, usual: str = ""
    ) -> Field:
        value = settings[name] if settings.get(name) in choices else usual or next(iter(choices), "")
        return Field(name, label, "choice", value, help, tuple(choices.items()), hidden=not shown)

    offered = {kind: label for kind, label in _OPPONENTS.items() if kind != HARD or game.has_hard_player}
    offered |= {_AGENT: "The running society"} if has_sides else {}
    usual = _AGENT if has_sides and can_play(simulation, game) and all(simulation.graph.sizes) else LOT
    against = choice("against", "Against", offered, "Its memes are told when the game is over.", usual=usual)
    societies = {str(number): capital(society_phrase(name)) for number, name in enumerate(simulation.names)}
    lengths = {name: f"{capital(name)}: {words}" for name, words in game.lengths}

    def memes(whose: str, shown: bool) -> list[Field]:
        return [
            choice(
                f"{whose}_{locus.name}",
                capital(locus.name),
                meme_choices(game, locus, inventions),
                f"The locus for {locus.about}.",
                shown,
            )
            for locus in game.loci
        ]

    own_memes = memes(_own(game), against.value != _AGENT) if has_sides else []
    agents = Field(
        "agents",
        "Agents" if game.table_size else "Agent",
        value=settings.get("agents", ""),
        help="A number or a name, as on Watch. Put commas between several. Empty seats go by lot.",
        placeholder="drawn by lot",
        hidden=against.value != _AGENT or has_sides,
    )
    return [
        choice(
            "game", "Game", {name: each.title for name, each in GAMES.items()}, game.about, usual=game.name
        ),
        choice("length", "Length", lengths, "The highest score at the end wins.", lengths),
        choice(
            "board",
            "Board",
            {str(size): f"{size}×{size}" for size in game.boards},
            "A smaller board has fewer pieces, and makes a shorter game.",
            has_sides,
            str(simulation.in_force.board) if has_sides else "",
        ),
        against,
        choice(
            "society",
            "I command",
            societies,
            "Each side is one end of a tie across the border, with its nearest kin. Yours plays White.",
            has_sides and against.value == _AGENT,
        ),
        choice("seats", "Opponents", _SEATS, "How many play.", game.table_size, str(_TABLE.default - 1)),
        *memes(game.name, against.value == _CHOSEN),
        agents,
        choice(
            "audience",
            "It treats me as",
            _AUDIENCES,
            terms()["audience"],
            against.value == _AGENT and has_two_audiences(simulation) and not has_sides,
        ),
        *(replace(field, fold=_OWN_FOLD) for field in own_memes),
    ]


def _own(game: Game) -> str:
    return f"own_{game.name}"


def new_deal(settings: Mapping[str, str], simulation: Simulation) -> Deal:
    """A game as the form describes it, with new luck."""
    game = game_chosen(settings, simulation)
    shown = {field.name: field.value for field in fields(settings, game, simulation) if not field.hidden}
    side, opponents = (
        _sides(game, shown, simulation) if game.boards else (None, _opponents(game, shown, simulation))
    )
    seats = (*opponents, *(side.pieces if side else ()))
    has_invented = any((one.strategy or 0) >= len(game.listed.strategies) for one in seats)
    dealt = game if has_invented else game.listed
    return Deal(dealt, opponents, shown.get("length"), seed_or_drawn(None), side)


def _sides(game: Game, shown: Mapping[str, str], simulation: Simulation) -> tuple[Side, list[Opponent]]:
    board = int(shown["board"])
    if shown["against"] == _AGENT:
        return sides_from_society(simulation, game, board, int(shown["society"]))
    return Side(board, [_chosen(game, shown, _own(game))]), _opponents(game, shown, simulation)


def _chosen(game: Game, shown: Mapping[str, str], whose: str) -> Opponent:
    return Opponent(game.read("/".join(shown[f"{whose}_{locus.name}"] for locus in game.loci)))


def _opponents(game: Game, shown: Mapping[str, str], simulation: Simulation) -> list[Opponent]:
    seats = int(shown.get("seats", 1))
    if shown["against"] == HARD:
        return [Opponent(None)] * seats
    if shown["against"] == _CHOSEN:
        return [_chosen(game, shown, game.name)] * seats
    if shown["against"] == _AGENT:
        named = shown["agents"].split(",") if seats > 1 else [shown["agents"]]
        return from_society(
            simulation, game, list(filter(str.strip, named)), seats, shown.get("audience", "kin")
        )
    return by_lot(game, seats)
