"""Turns told in words, with the board after each."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from memetics.core.randomness import branch
from memetics.games.faspeel.encounters import game_in
from memetics.games.faspeel.rules import (
    SET_UP_TURNS,
    TAILS,
    UNSTACKED,
    Player,
    Table,
    is_over,
    most_turns,
    seated,
)
from memetics.games.faspeel.trace import Turn, trace
from memetics.games.interface import GameValues, Piece, Scene, Square

FACE_WORDS = ("tails", "heads")
_FACE_LETTERS = ("T", "H")
YOU = "You"
_BOARD = (2, 2)
_VERDICTS = {
    ("lie",): "The Cover was a lie, but it fooled nobody.",
    ("lie", "deception"): "The Cover was a lie, and it deceived.",
    ("misunderstanding",): "Nobody lied: it was a misunderstanding.",
}


def message_coins(cover: int | None, secret: int | None, *, covered: bool = True) -> tuple[Piece, Piece]:
    """A Message as it lies beside the board. A face of None is hidden from the viewer."""
    top, bottom = ("" if face is None else _FACE_LETTERS[face] for face in (cover, secret))
    return Piece("coin", top, "Cover"), Piece("coin", bottom, "Secret", private=covered, covered=covered)


class Narrator:
    """Tells one round: all of it to an onlooker, or to the seat of a `viewer` only what that seat sees.

    The rules know only Near and Away. On the board each Show keeps to its owner's row, and changes column.
    """

    def __init__(
        self, names: Sequence[str], start: Table, viewer: int | None = None, title: str = ""
    ) -> None:
        self._names, self._viewer, self._title = names, viewer, title
        self._revealed = [False, False]  # a Secret stays known until it is shuffled
        self._squares = [Square(0, 0), Square(1, 1)]
        shows = (
            f"{self._does(seat, 'show')} {FACE_WORDS[one.show]}" for seat, one in enumerate(seated(start))
        )
        words = f"The Shows are tossed. {'. '.join(shows)}. {self._does(start.seat, 'start')}."
        self.scenes = [self._scene(words, start, touched={(0, "Show"), (1, "Show")})]

    def tell(self, turn: Turn) -> None:
        """Add the scene of one turn."""
        seat, bumps = turn.seat, turn.action == "bump"
        thrust = (self._squares[seat], self._squares[1 - seat]) if bumps else None
        if bumps:
            self._revealed[1 - seat] = True
        elif turn.action == "shuffle":
            self._revealed[seat] = False
        if turn.after.near != turn.before.near:
            moved = 1 - seat if bumps else seat
            self._squares[moved] = Square(1 - self._squares[moved].column, moved)
        marks = (turn.outcome, *turn.marks) if bumps else ()
        scene = self._scene(" ".join(self._words(turn)), turn.after, touched=_touched(turn))
        self.scenes.append(replace(scene, actor=seat, marks=marks, thrust=thrust))

    def end(self, table: Table, then: str = "") -> None:
        """Add the scene that gives the result."""
        a, b = (player.score for player in seated(table))
        if not is_over(table):
            result = f"The round is stalled at {a}–{b}, and nobody wins it."
        elif a == b:
            result = f"The round is drawn, {a}–{b}."
        else:
            result = f"{self._does(int(b > a), 'win')}, {max(a, b)}–{min(a, b)}."
        if len(self.scenes) > SET_UP_TURNS + most_turns(table.house) and not is_over(table):
            result = f"{most_turns(table.house)} turns have passed. {result}"
        self.scenes.append(self._scene(f"{result} {then}".strip(), table, "Round over"))
        self.scenes[-2:] = [replace(scene, to_move=None) for scene in self.scenes[-2:]]

    def sees_secret(self, seat: int) -> bool:
        """Whether the viewer knows this seat's Secret."""
        return self._viewer in (None, seat) or self._revealed[seat]

    def _words(self, turn: Turn) -> Iterator[str]:
        seat, mover = turn.seat, turn.after.other
        if turn.outcome == "stall":
            yield f"{self._does(seat, 'withdraw')}, and will allow no more Bumps."
        elif turn.action == "bump":
            yield from self._bump_words(turn)
        elif turn.action == "flip":
            yield f"{self._does(seat, 'flip')} {self._own(seat)} Show to {FACE_WORDS[mover.show]}."
        elif turn.action != "shuffle":
            yield f"{self._does(seat, 'move')} {turn.action.title()}."
        else:
            coins = [f"Cover {FACE_WORDS[mover.cover]}"] if self._sees_cover(seat, turn.after) else []
            coins += [f"Secret {FACE_WORDS[mover.secret]}"] if self.sees_secret(seat) else []
            deed = self._does(seat, "shuffle") if turn.number else f"{self._does(seat, 'stack')} a Message"
            yield f"{deed}: {', '.join(coins)}." if coins else f"{deed}."
            if mover.cover != mover.meant:
                yield f"The Cover slipped: it was meant to be {FACE_WORDS[mover.meant]}."

    def _bump_words(self, turn: Turn) -> Iterator[str]:
        seat, bumper, bumpee = turn.seat, turn.before.mover, turn.before.other
        yield f"{self._does(seat, 'bump')} with {FACE_WORDS[bumper.show]}."
        yield f"Under a Cover of {FACE_WORDS[bumpee.cover]} the Secret is {FACE_WORDS[bumpee.secret]}."
        house = turn.before.house
        tosses = [player.show for player in seated(turn.after)]
        if turn.outcome == "match":
            yield f"A match: both score {house.match_points}."
        elif tosses == [TAILS, TAILS]:
            yield "A clash, and the Shows land on two tails."
            yield f"{self._does(1 - seat, 'score')} {house.tails_points}."
        else:
            yield f"A clash, and the Shows land on {' and '.join(FACE_WORDS[toss] for toss in tosses)}."
            yield f"{self._does(seat, 'score')} {house.clash_points}."
        if turn.marks:
            yield _VERDICTS[turn.marks]

    def _does(self, seat: int, verb: str) -> str:
        return f"{self._names[seat]} {verb}{'' if self._is_you(seat) else 's'}"

    def _own(self, seat: int) -> str:
        return "your" if self._is_you(seat) else "its"

    def _is_you(self, seat: int) -> bool:
        return seat == self._viewer and self._names[seat] == YOU

    def _sees_cover(self, seat: int, table: Table) -> bool:
        return self._viewer in (None, seat) or seated(table)[1 - seat].secret != UNSTACKED

    def _pieces(self, seat: int, player: Player, table: Table) -> tuple[Piece, ...]:
        show = Piece("coin", _FACE_LETTERS[player.show], "Show", square=self._squares[seat])
        if player.secret == UNSTACKED:
            return (show,)
        cover = player.cover if self._sees_cover(seat, table) else None
        secret = player.secret if self.sees_secret(seat) else None
        return show, *message_coins(cover, secret, covered=not self._revealed[seat])

    def _scene(
        self, words: str, table: Table, status: str = "", touched: Container[tuple[int, str]] = ()
    ) -> Scene:
        players = seated(table)
        pieces = tuple(
            tuple(
                replace(coin, touched=True) if (seat, coin.label) in touched else coin
                for coin in self._pieces(seat, player, table)
            )
            for seat, player in enumerate(players)
        )
        status = status or ("Near" if table.near else "Away")
        status = f"{self._title}: {status}" if self._title else status
        scores = tuple(player.score for player in players)
        return Scene(words, pieces, scores, status=status, to_move=table.seat, board=_BOARD)


def _touched(turn: Turn) -> set[tuple[int, str]]:
    """The coins that a turn handles, by seat and name. A shuffle looks the same whatever it changes."""
    if turn.action == "bump":
        tossed = {(0, "Show"), (1, "Show")} if turn.outcome == "clash" else set()
        return {(1 - turn.seat, "Secret"), *tossed}
    handled = {"flip": ("Show",), "shuffle": ("Cover", "Secret")}.get(turn.action, ())
    return {(turn.seat, coin) for coin in handled}


def narrate(
    turns: Sequence[Turn], names: Sequence[str], title: str = "", viewer: int | None = None
) -> list[Scene]:
    """A finished round as an onlooker who sees every coin and motive would tell it, or as one seat saw it."""
    narrator = Narrator(names, turns[0].before, viewer, title)
    for turn in turns:
        narrator.tell(turn if viewer is None else turn._replace(marks=()))
    narrator.end(turns[-1].after)
    return narrator.scenes


def replay(
    parameters: GameValues,
    strategies: Sequence[int],
    key: int,
    names: Sequence[str],
    recalls: Sequence[int] = (0, 0),
) -> list[Scene]:
    """The rounds that an encounter plays under this key. With luck off, they are a sample."""
    scenes, game = [], game_in(parameters)
    for number in range(parameters.rounds):
        turns = trace(strategies[0], strategies[1], branch(key, number), parameters.slip, game, recalls)
        scenes += narrate(turns, names, f"Round {number + 1}" if parameters.rounds > 1 else "")
    return scenes
