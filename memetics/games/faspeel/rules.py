"""The rules of Faspeel, as a state machine: `act(table, move, luck)` gives the next table.

Nothing here draws a random number or knows a strategy. Chance comes in as an argument, and
`chances` lists its outcomes, so the same rules are played, narrated and summed exactly.
"""

from typing import NamedTuple

from memetics.core.compiling import rule
from memetics.games.faspeel.house import HouseRules

TAILS, HEADS = 0, 1
UNSTACKED = -1  # a Cover or Secret during the set-up
BY_LOT = 2  # a Cover that its owner tosses

SET_UP_TURNS = 2  # each player's first Message is a shuffle that counts as no turn

NEAR, AWAY, BUMP, FLIP, SHUFFLE = range(5)
ACTIONS = ("near", "away", "bump", "flip", "shuffle")


class Player(NamedTuple):
    """One player's coins, points and memory."""

    show: int
    cover: int  # as it lies
    meant: int  # the Cover as its owner meant it to lie, which differs after a slip
    secret: int
    score: int
    misled: bool  # in this round. The rules only carry it: see `memes.remember`.
    babbled: bool  # the Cover was tossed, and so tells nothing


class Table(NamedTuple):
    """The whole state of a round, hidden coins included."""

    mover: Player  # who has the turn
    other: Player
    near: bool
    seat: int  # the mover's: 0 or 1
    house: HouseRules


class View(NamedTuple):
    """All that the player who has the turn can know. The other's Secret is not in it."""

    near: bool
    show: int
    cover: int  # as it was meant, since a slip goes unnoticed
    secret: int
    score: int
    misled: bool
    other_show: int
    other_cover: int
    other_score: int


class Move(NamedTuple):
    """An action, with the new Message if it is a shuffle."""

    action: int
    cover: int
    secret: int


class Luck(NamedTuple):
    """What chance has in store for one turn. Most turns use none of it."""

    toss: int  # the mover's Show after a clash, or a Cover left to lot
    other_toss: int  # the other's Show after a clash
    slips: bool  # a Cover that is stacked lands the wrong way up


@rule
def opposite(face: int) -> int:
    """The other side of a coin."""
    return face ^ 1


@rule
def simply(action: int) -> Move:
    """Any move but a shuffle."""
    return Move(action, UNSTACKED, UNSTACKED)


@rule
def set_up(first_seat: int, first_show: int, second_show: int, house: HouseRules) -> Table:
    """The table after three fair tosses. Each player must now stack a Message."""
    first = Player(first_show, UNSTACKED, UNSTACKED, UNSTACKED, 0, False, False)
    second = Player(second_show, UNSTACKED, UNSTACKED, UNSTACKED, 0, False, False)
    return Table(first, second, False, first_seat, house)


@rule
def view_of(table: Table) -> View:
    """What the mover sees. The first Messages are stacked at the same time, so neither sees the other's."""
    me, other = table.mover, table.other
    other_cover = UNSTACKED if me.secret == UNSTACKED else other.cover
    return View(
        table.near, me.show, me.meant, me.secret, me.score, me.misled, other.show, other_cover, other.score
    )


@rule
def act(table: Table, move: Move, luck: Luck) -> Table:
    """The table after a legal move, with the turn passed to the other player."""
    mover, other, near = table.mover, table.other, table.near
    if move.action == BUMP:
        mover, other = bump(mover, other, luck, table.house)
        near = False
    elif move.action == SHUFFLE:
        mover = shuffle(mover, move, luck)
    elif move.action == FLIP:
        mover = showing(mover, opposite(mover.show), 0)
    else:
        near = move.action == NEAR
    return Table(other, mover, near, 1 - table.seat, table.house)


@rule
def bump(bumper: Player, bumpee: Player, luck: Luck, house: HouseRules) -> tuple[Player, Player]:
    """Reveal the bumpee's Secret and score it."""
    if is_match(bumper, bumpee):
        points = house.match_points
        return showing(bumper, bumper.show, points), showing(bumpee, bumpee.show, points)
    if luck.toss == TAILS and luck.other_toss == TAILS:
        return showing(bumper, TAILS, 0), showing(bumpee, TAILS, house.tails_points)
    return showing(bumper, luck.toss, house.clash_points), showing(bumpee, luck.other_toss, 0)


@rule
def is_match(bumper: Player, bumpee: Player) -> bool:
    """Whether a Bump would be a match. If not, it would be a clash."""
    return bumpee.secret == bumper.show


@rule
def showing(player: Player, show: int, points: int) -> Player:
    """The player with this Show, and these points more."""
    score = player.score + points
    return Player(show, player.cover, player.meant, player.secret, score, player.misled, player.babbled)


@rule
def shuffle(player: Player, move: Move, luck: Luck) -> Player:
    """The player with a new Message."""
    meant = luck.toss if move.cover == BY_LOT else move.cover
    cover = opposite(meant) if luck.slips else meant
    return Player(player.show, cover, meant, move.secret, player.score, player.misled, move.cover == BY_LOT)


@rule
def is_over(table: Table) -> bool:
    """Whether someone has reached the target."""
    return max(table.mover.score, table.other.score) >= table.house.target


@rule
def most_turns(house: HouseRules) -> int:
    """After so many turns a round is stalled. Only a person takes that long: see `exact`."""
    turns_for_a_point = 20 if house.clash_points and house.tails_points else 400
    return turns_for_a_point * max(house.target, 10)


@rule
def scores_below(house: HouseRules) -> int:
    """Every score is below this."""
    return house.target + max(house.match_points, house.clash_points, house.tails_points)


@rule
def seated(table: Table) -> tuple[Player, Player]:
    """The players in seats 0 and 1."""
    return (table.mover, table.other) if table.seat == 0 else (table.other, table.mover)


@rule
def chance_of(luck: Luck, table: Table, move: Move, slip: float) -> float:
    """The chance of one outcome of a move. What the move does not use counts as tails and no slip."""
    clash = move.action == BUMP and not is_match(table.mover, table.other)
    stacks = move.action == SHUFFLE
    return (
        _chance_if(clash or (stacks and move.cover == BY_LOT), luck.toss == HEADS, 0.5)
        * _chance_if(clash, luck.other_toss == HEADS, 0.5)
        * _chance_if(stacks, luck.slips, slip)
    )


@rule
def _chance_if(matters: bool, happens: bool, chance: float) -> float:
    chance = chance if matters else 0.0
    return chance if happens else 1.0 - chance


FACES = (TAILS, HEADS)
EVERY_LUCK = tuple(Luck(toss, other, slips) for slips in (False, True) for other in FACES for toss in FACES)
SHUFFLES = tuple(Move(SHUFFLE, cover, secret) for cover in (HEADS, TAILS) for secret in (HEADS, TAILS))


@rule
def every_set_up(house: HouseRules) -> list[Table]:
    """They are equally likely."""
    return [set_up(seat, one, two, house) for seat in (0, 1) for one in FACES for two in FACES]


def chances(table: Table, move: Move, slip: float = 0.0) -> list[tuple[Luck, float]]:
    """Every outcome that chance can give a move, with its probability."""
    return [(luck, chance) for luck in EVERY_LUCK if (chance := chance_of(luck, table, move, slip))]


def legal_moves(view: View) -> tuple[Move, ...]:
    """Everything that the mover may do."""
    if view.secret == UNSTACKED:
        return SHUFFLES
    steps = (BUMP, AWAY) if view.near else (NEAR,)
    return (*(simply(action) for action in (*steps, FLIP)), *SHUFFLES)
