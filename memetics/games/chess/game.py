"""Chess as a society knows it. Its memes and house rules are Faspeel's, and so are its rounds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from memetics.core.errors import InputError
from memetics.core.phrases import joined
from memetics.games.faspeel.game import FASPEEL, Faspeel
from memetics.games.faspeel.house import HouseRules
from memetics.games.interface import BY_SOCIETY, ONCE, Game, GameValues, LazyImport, Measure

# By the board's size. The smallest has no pawns, and its one piece moves as a rook and counts as the king.
BACK_RANKS = {2: "R", 4: "RQKR", 5: "RNBQK", 6: "RNQKNR", 8: "RNBQKBNR"}
MOST_QUIET_PLIES = 20

COUNTS = (*FASPEEL.counts, "boards", "peaceful", "boards_won", "pieces", "taken", "challenges", "truces")

_MEASURES = (
    Measure("peace", "peace", "share of boards on which nobody is taken", "peaceful", "boards", ONCE),
    Measure("taken", "pieces taken", "share of the boards' pieces that are taken", "taken", "pieces", ONCE),
    Measure("truces", "truces", "share of challenges that end in a truce", "truces", "challenges", ONCE),
    Measure(
        "boards_won", "boards won", "share of boards that this side wins", "boards_won", "boards", BY_SOCIETY
    ),
)


@dataclass(frozen=True, eq=False, repr=False)
class Chess(Faspeel):
    """A `Game` whose labels follow Faspeel's house rules."""

    def with_meme(self, locus: str, name: str, habit: str, rule: Callable[..., Any]) -> Game:
        return replace(super().with_meme(locus, name, habit, rule), sit=None)

    def under(self, house: HouseRules) -> Game:
        return replace(self, **_under(house))


def checked_board(size: int) -> int:
    if size not in BACK_RANKS:
        raise InputError(f"must be {joined(list(map(str, BACK_RANKS)), 'or')}")
    return size


def pieces_of_a_side(size: int) -> int:
    return 1 if size == 2 else 2 * size


def _side_size(parameters: GameValues) -> int:
    return pieces_of_a_side(parameters.board)


def _under(house: HouseRules) -> dict[str, Any]:
    """The parts of the game's description that follow the house rules."""
    faspeel, goal = FASPEEL.under(house), house.target_in_words
    return {
        "house": house,
        "measures": (*faspeel.measures, *_MEASURES),
        "caveat": "The rules of this chess are Memetics’ own, not those of Faspeel’s designer. "
        f"{house.in_words}".strip(),
        "rules_in_brief": (
            "Kin play Faspeel on their ties. Strangers meet on a board, where every piece is an agent.",
            "Pieces move as in chess, with no check, castling or en passant. "
            "A pawn becomes a queen on the last rank.",
            "A move onto an enemy is a challenge: the two agents play one round of Faspeel.",
            f"If both reach {goal} it is a truce, and if the round stalls a stand-off. Then nobody moves, "
            "and those two cannot challenge each other again.",
            "Otherwise the loser is taken, and a challenger who wins moves to the square.",
            f"Taking the king wins the board. It is drawn after {MOST_QUIET_PLIES} moves in a row with no "
            "challenge, or after as many challenges as there were pieces.",
        ),
        "words": (
            ("board", "One game of chess between two sides, each made of a king and its nearest kin."),
            ("challenge", "A move onto an enemy's square. A round of Faspeel between the two settles it."),
            ("truce", f"A challenge in which both reach {goal}. Nobody is taken, and nobody moves."),
            ("stand-off", "A challenge whose round stalls. Nobody is taken, and nobody moves."),
            *faspeel.words,
        ),
    }


GAME = Chess(
    name="chess",
    title="Chess",
    about="Two societies meet on a chessboard. "
    "Every piece is an agent, and a round of Faspeel settles each capture.",
    loci=FASPEEL.loci,
    counts=COUNTS,
    start=FASPEEL.start,
    terms=LazyImport(f"{__package__}.encounters", "terms"),
    room_for_pairs=FASPEEL.room_for_pairs,
    source=f"Memetics’ own rules around Faspeel, which is from {FASPEEL.source}",
    parameters=("rivalry", "rounds", "slip", "board", "solidarity", *HouseRules._fields),
    side_size=_side_size,
    replay=FASPEEL.replay,
    replay_sides=LazyImport(f"{__package__}.scenes", "replay"),
    sit=LazyImport(f"{__package__}.human_play", "sit"),
    boards=tuple(BACK_RANKS),
    vocabulary=FASPEEL.vocabulary,
    borrows=FASPEEL.name,
    **_under(FASPEEL.house),
)
