"""The interface that every game meets. Society, records and dashboard know games only through it.

A `Game` is a description and imports no Numba. It names the functions that load its rules.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from itertools import product, starmap
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.phrases import counted, first_few
from memetics.games.loci import Locus, Meme

if TYPE_CHECKING:
    from memetics.games.encounter import Expectations, Rules
    from memetics.games.language.lexicon import Lexicon
    from memetics.games.language.rules import Condition, Vocabulary

MOST_STRATEGIES = 20_000
HIGHEST_PAYOFF = 1e9
_DIGITS = 10  # of the largest payoff that are kept; more could overflow a sum over all ties
_RESERVED_NAMES = ("random",)
BY_PLACE, ONCE, BY_SOCIETY = "by place", "once", "by society"  # how a measure is reported


@dataclass(frozen=True)
class Measure:
    """A share: one of a game's counts over another.

    Two names are reported only across the border, by the society of the seat that was counted:
    `deceives` (as `deception_a_to_b` and `deception_b_to_a`) and `wins` (as `wins_a_across` and
    `wins_b_across`). Both are shares of the `out_of` count of all encounters across the border.

    One that is counted only where strangers meet is reported ONCE, or BY_SOCIETY as `NAME_a` and `NAME_b`.
    """

    name: str
    label: str  # a few words for a chart: "both reach ten"
    meaning: str  # a phrase for a glossary: "share of rounds in which both players reach ten"
    count: str
    out_of: str
    reported: str = BY_PLACE

    def __repr__(self) -> str:
        return f"<Measure {self.name}: {self.meaning}>"


class Stakes(NamedTuple):
    """The range of one encounter's payoff, and how many fixed-point units make a payoff of 1."""

    lowest: float = 0.0
    highest: float = 1.0
    unit: int = 1 << 30

    @classmethod
    def decimal(cls, payoffs: Sequence[float]) -> Stakes:
        """Stakes whose unit is a power of ten, so that decimal payoffs add up exactly, and ties are ties."""
        largest = max(abs(payoff) for payoff in payoffs)
        unit = max(10**power for power in range(19) if largest * 10**power <= 10**_DIGITS)
        return cls(min(payoffs), max(payoffs), unit)


class Square(NamedTuple):
    """A place on a board, counted from 0 at the corner on seat 0's left."""

    column: int
    row: int

    @property
    def name(self) -> str:
        """Such as "e4"."""
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


@dataclass(frozen=True)
class Piece:
    """A coin, a card or a figure on a drawn table."""

    shape: str  # "coin", "card" or "figure"
    face: str  # "H", "T", a rank, a figure's sign, or "" when it is hidden from the viewer
    label: str = ""  # "Show", "Cover", "hand", "offered"; neighbours with one label form a group
    private: bool = False  # the other players cannot see it
    square: Square | None = None  # where it stands, if it is on the scene's board
    covered: bool = False  # it lies under the piece before it
    touched: bool = False  # it was just tossed, turned or picked out
    player: int | None = None  # where two sides meet: the seat of the agent that it is


@dataclass(frozen=True)
class Scene:
    """One moment of an encounter, as plain data for a narration or a drawn board."""

    words: str  # what just happened
    seats: tuple[tuple[Piece, ...], ...]  # each seat's pieces, or each side's
    scores: tuple[int, ...]
    middle: tuple[Piece, ...] = ()  # what belongs to nobody
    status: str = ""  # "Near", or "Round 2, 14 cards to draw"
    actor: int | None = None  # the seat that just acted
    marks: tuple[str, ...] = ()  # "lie", "deception", "misunderstanding", "match", "clash"
    to_move: int | None = None  # the seat whose turn it is now
    board: tuple[int, int] | None = None  # how many columns and rows of squares there are
    thrust: tuple[Square, Square] | None = None  # the piece on the first square just went at the second
    between_rounds: str = ""  # if the next deal will clear this result away, how a newcomer should read it
    inner: tuple[Scene, ...] = ()  # a game within this moment, such as the round that settled a challenge
    inner_players: tuple[int, ...] = ()  # the seats of those who played that


class Hint(NamedTuple):
    """What a newcomer needs to know to make the next choice."""

    words: str
    choice: str = ""  # one that is worth trying


@dataclass(frozen=True)
class LazyImport:
    """A function that is imported when it is first called, so that descriptions load quickly."""

    module: str
    function: str

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return getattr(import_module(self.module), self.function)(*arguments, **options)


class HumanPlay:
    """A person's game against the computer. The person has seat 0, and is given only what that seat sees."""

    def scenes(self) -> Sequence[Scene]:
        """Everything that has happened so far."""
        raise NotImplementedError

    def choices(self) -> Mapping[str, str]:
        """What the person may do now: a short word for each choice, and what it means. Empty at the end."""
        raise NotImplementedError

    def choose(self, choice: str) -> None:
        """Make a choice, and let the computer play until the person must choose again."""
        raise NotImplementedError

    def arrangements(self) -> Mapping[str, tuple[Piece, ...]]:
        """Those of the choices that are made by turning coins, each with the coins as they would lie."""
        return {}

    def paths(self) -> Mapping[str, tuple[Square, Square]]:
        """Those of the choices that are made on the board, each with its piece's square and its goal."""
        return {}

    def hint(self) -> Hint | None:
        """Guidance for the choice at hand, from what the person's seat sees."""
        return None

    def __repr__(self) -> str:
        choices = first_few(list(self.choices()))
        return f"<HumanPlay: choose from {choices}>" if choices else "<HumanPlay: over>"


class GameValues(Protocol):
    """The few of a run's parameters that games read."""

    rounds: int
    luck: bool
    slip: float
    table: int
    board: int
    solidarity: float
    matrix: tuple[float, ...]

    @property
    def games(self) -> tuple[Game, ...]: ...


def _from_nought_to_one(parameters: GameValues) -> Stakes:
    return Stakes()


def _no_table(parameters: GameValues) -> None:
    return None


@dataclass(frozen=True, eq=False)
class Game:
    """A game's memes and measures, and the way to its rules."""

    name: str
    title: str
    about: str  # a sentence for a newcomer
    loci: tuple[Locus, ...]
    counts: tuple[str, ...]  # the whole numbers that an encounter reports for each seat
    measures: tuple[Measure, ...]
    start: str  # the usual starting strategy
    terms: Callable[[GameValues], Rules]  # makes the rules ready to play, once for each thread
    source: str = ""  # where it was published
    caveat: str = ""  # what figures and citations must say about this form of it
    parameters: tuple[str, ...] = ("rivalry",)  # those that apply only with some games, and do with this one
    rules_in_brief: tuple[str, ...] = ()  # sentences that teach it
    words: tuple[tuple[str, str], ...] = ()  # its own terms, each with a sentence for the glossary
    table_size: Callable[[GameValues], int] | None = None  # if given, agents host tables; else ties play
    stakes: Callable[[GameValues], Stakes] = field(default=_from_nought_to_one)
    # A table of every pair's outcome, when these parameters leave nothing to chance; else None.
    expectations: Callable[[GameValues], Expectations | None] = field(default=_no_table)
    # (parameters, the seats' strategies, the encounter's key, the seats' names) -> what `play` did.
    # If a meme remembers, it is also given the seats' `recalls`.
    replay: Callable[..., list[Scene]] | None = None
    # (the opponents, as strategies in words, and a seed) -> a person's game against them.
    sit: Callable[..., HumanPlay] | None = None
    has_hard_player: bool = False  # `sit` also takes "hard", an opponent that reads the person
    later_counts: int = 0  # how many of the last counts were added after release; digests leave them out
    own_code: bool = False  # it holds a user's Python, so only the plain engine can run it
    lengths: tuple[tuple[str, str], ...] = ()  # each `length` that `sit` takes, shortest first, and its words
    vocabulary: Vocabulary | None = None  # if users can write memes for it
    house: Any = ()  # its house rules: a named tuple, whose fields are parameters
    conditions: tuple[Condition, ...] | None = None  # what invented memes may ask, if there can be any
    before_invention: Game | None = None  # if so, the same game with only its listed memes
    # If given, only kin play on ties. Strangers meet as two sides of so many seats, society a's first.
    side_size: Callable[[GameValues], int] | None = None
    replay_sides: Callable[..., list[Scene]] | None = None  # what `replay` is for a tie, for such a meeting
    borrows: str = ""  # the name of the game whose memes and house rules it has, if they are not its own
    # Each `board` that `sit` takes, if a person commands a side. It then also takes that side's strategies
    # as `own`, and the `names` of all seats, the person's side first.
    boards: tuple[int, ...] = ()
    # If given, its rules also have `play_pairs`, and this makes the `room` that each thread keeps for that.
    room_for_pairs: Callable[[Game], Any] | None = None

    def __post_init__(self) -> None:
        names = [name for locus in self.loci for name in locus.names]
        for name in names:
            if not (name.isidentifier() and name.islower()) or name in _RESERVED_NAMES:
                raise InputError(f"{quoted(name)} cannot name a meme. Use one word in lower case.")
            if names.count(name) > 1:
                raise InputError(f"{self.title} has two memes named {quoted(name)}.")
        size = prod(len(locus.memes) for locus in self.loci)
        if not self.loci or not 0 < size <= MOST_STRATEGIES:
            raise InputError(f"{self.title} must have from 1 to {MOST_STRATEGIES:,} strategies.")
        for measure in self.measures:
            for count in (measure.count, measure.out_of):
                if count not in self.counts:
                    raise unknown("count", count, self.counts, f"for the measure {measure.name}")

    def __repr__(self) -> str:
        return f"<Game {self.title}: {self.pattern}, {counted(len(self.places), 'meme')}>"

    @cached_property
    def strategies(self) -> tuple[tuple[int, ...], ...]:
        """Every strategy, as the number of its meme at each locus. A strategy's number is its place here."""
        every = product(*(range(len(locus.memes)) for locus in self.loci))
        return tuple(sorted(every, key=lambda memes: max(meme.added for meme in self._memes(memes))))

    @cached_property
    def numbers(self) -> dict[tuple[int, ...], int]:
        """The inverse of `strategies`."""
        return {memes: number for number, memes in enumerate(self.strategies)}

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """For each meme's name, the number of its locus and its own number there."""
        return {name: (i, j) for i, locus in enumerate(self.loci) for j, name in enumerate(locus.names)}

    def _memes(self, numbers: Sequence[int]) -> tuple[Meme, ...]:
        return tuple(locus.memes[number] for locus, number in zip(self.loci, numbers, strict=True))

    def memes_of(self, strategy: int) -> tuple[Meme, ...]:
        """A strategy's meme at each locus."""
        if self.invents and strategy >= len(self.strategies):
            return tuple(starmap(self.lexicon.meme, enumerate(self.lexicon.memes_in(strategy).tolist())))
        return self._memes(self.strategies[strategy])

    @property
    def invents(self) -> bool:
        """Whether its agents may hold memes that no locus lists."""
        return self.conditions is not None

    @property
    def listed(self) -> Game:
        """The game without invention, for what goes through all its strategies. They keep their numbers."""
        return self.before_invention or self

    @cached_property
    def lexicon(self) -> Lexicon:
        """All that can be invented, in a game that `invents`."""
        return cast("Lexicon", LazyImport("memetics.games.language.lexicon", "Lexicon")(self))

    def place_of(self, name: str) -> tuple[int, int] | None:
        """What `places` gives, but also for the name of an invented meme."""
        return self.places.get(name) or (
            self.lexicon.place_of(name) if self.invents and "_" in name else None
        )

    def meme_named(self, name: str) -> Meme | None:
        """A listed meme, or one that can be invented."""
        if not (place := self.place_of(name)):
            return None
        return self.lexicon.meme(*place) if self.invents else self.loci[place[0]].memes[place[1]]

    @property
    def family(self) -> str:
        """The name of the game whose memes it has."""
        return self.borrows or self.name

    @property
    def has_deception(self) -> bool:
        """Whether a player can be deceived in it."""
        return any(measure.name == "deception" for measure in self.measures)

    @property
    def pattern(self) -> str:
        """How a strategy is written: `aim/signal/trust[/code]`."""
        return "".join(f"[/{locus.name}]" if locus.optional else f"/{locus.name}" for locus in self.loci)[1:]

    def write(self, strategy: int) -> str:
        """A strategy in words, without the optional memes that go without saying."""
        pairs = zip(self.loci, self.memes_of(strategy), strict=True)
        return "/".join(meme.name for locus, meme in pairs if not (locus.optional and meme is locus.memes[0]))

    def read(self, text: str) -> int:
        """The number of a strategy written with slashes. Letter case, spaces and order do not matter."""
        chosen: dict[int, int] = {}
        for word in (word.strip() for word in text.lower().split("/")):
            if not (place := self.place_of(word)) or (word in self.places and word not in self.listed.places):
                raise unknown(f"{self.title} meme", word, self.listed.places, f"in {quoted(text)}")
            locus, meme = place
            if locus in chosen:
                raise InputError(
                    f"{quoted(text)} has two memes for {self.loci[locus].name}. "
                    f"A {self.title} strategy is {self.pattern}."
                )
            chosen[locus] = meme
        for number, slot in enumerate(self.loci):
            if number not in chosen and not slot.optional:
                raise InputError(
                    f"{quoted(text)} has no meme for {slot.name} ({', '.join(slot.names)}). "
                    f"A {self.title} strategy is {self.pattern}."
                )
        memes = tuple(chosen.get(number, 0) for number in range(len(self.loci)))
        return self.lexicon.strategy_of(memes) if self.invents else self.numbers[memes]

    def of_length(self, length: str | None) -> dict[str, str]:
        """The keywords that ask `sit` for a game of this length."""
        if length is not None and not self.lengths:
            raise InputError(f"A game of {self.title} has only one length.")
        return {} if length is None else {"length": length}

    def of_side(self, board: int | None, own: Sequence[str]) -> dict[str, Any]:
        """The keywords that ask `sit` for this board, with these strategies on the person's side."""
        if (board is not None or own) and not self.boards:
            raise InputError(
                f"In {self.title} you play for yourself, so there is no side or board to choose."
            )
        return ({} if board is None else {"board": board}) | ({"own": own} if own else {})

    @cached_property
    def own_memes(self) -> tuple[Meme, ...]:
        """Those that a user wrote as sentences."""
        return tuple(meme for locus in self.loci for meme in locus.memes if meme.is_own)

    @cached_property
    def remembering(self) -> tuple[Meme, ...]:
        """The memes that ask about earlier steps."""
        facts = self.vocabulary.remembered if self.vocabulary else ()
        return tuple(meme for meme in self.own_memes if meme.sentence and meme.sentence.asks(*facts))

    def recalls(self, *facts: str) -> bool:
        """Whether a meme may ask about earlier steps, or about these facts of them. It may be invented."""
        facts = facts or (self.vocabulary.remembered if self.vocabulary else ())
        return any(meme.sentence and meme.sentence.asks(*facts) for meme in self.remembering) or any(
            condition.question.fact in facts for condition in self.conditions or ()
        )

    def under(self, house: Any) -> Game:
        """This game under other house rules, which it checks, with every label following them."""
        raise NotImplementedError

    def with_meme(self, locus: str, name: str, habit: str, rule: Callable[..., Any]) -> Game:
        """This game with one more meme, whose `rule` is a user's own function."""
        if locus not in [slot.name for slot in self.loci]:
            raise unknown(f"{self.title} locus", locus, [slot.name for slot in self.loci])
        latest = max(meme.added for slot in self.loci for meme in slot.memes)
        meme = Meme(name, habit, rule, latest + 1)
        loci = tuple(replace(s, memes=(*s.memes, meme)) if s.name == locus else s for s in self.loci)
        return replace(self, loci=loci, own_code=True)
