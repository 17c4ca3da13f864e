"""What citing and verifying need from each kind of evidence.

A *question* is a claim without its value, such as `cooperation@160`. Each kind has its own questions.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, Self

from memetics import __version__
from memetics.citations.grammar import Statement, Value
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import capital, joined
from memetics.engines.cost import Cost
from memetics.games.interface import Game
from memetics.parameters.tokens import token_from
from memetics.records.claim_words import as_sentence
from memetics.records.numbers import decimals_of, in_hundredths, read_number, write_number
from memetics.records.variant_words import in_common, invented_rules
from memetics.records.wording import printable
from memetics.runs.run_cache import RunCache


class Results(NamedTuple):
    """What came of carrying evidence out."""

    digest: str
    values: dict[str, float]  # by question. It may answer more than was asked.
    names: tuple[str, ...] = ()  # of the societies


class Evidence(ABC):
    """Something that gives the same results whenever it is carried out."""

    version: int  # of the dynamics

    @property
    @abstractmethod
    def games(self) -> tuple[Game, ...]:
        """The games that are played."""

    @property
    def made_with(self) -> str:
        """The version of Memetics that gave its results."""
        return __version__

    @abstractmethod
    def pairs(self) -> list[tuple[str, str]]:
        """Its token's keys and values, without version, claims and digest."""

    @abstractmethod
    def name(self, digest: str) -> str:
        """What to call it, such as "run 3f9a1c2e7b4d"."""

    @abstractmethod
    def settings(self, by_key: bool = False) -> str:
        """Sentences that say how it departs from the defaults. `by_key` is the wording of Memetics 1.0."""

    @abstractmethod
    def question(self, text: str) -> str:
        """A question in its one spelling, if it can be asked here."""

    @abstractmethod
    def cost(self) -> Cost:
        """Roughly what `carry_out` takes."""

    @abstractmethod
    def steps(self) -> int:
        """How far `carry_out` moves a progress bar."""

    @abstractmethod
    def carry_out(self, cache: RunCache, questions: Collection[str]) -> Results:
        """Do the work, and answer the questions."""

    @abstractmethod
    def clauses(self, written: Mapping[str, str], results: Results) -> list[str]:
        """Questions with their written values, in plain words."""

    def statement(self, question: str, written: Mapping[str, str], results: Results) -> Statement:
        """Every way to state one of the written claims. Its own clause is one of them."""
        return Statement(self.value(question, written[question], results), ())

    def value(self, question: str, written: str, results: Results) -> Value:
        """A claimed number beside the true one. A 0 for 0.40 is right at its decimals, but too coarse."""
        actual, places, usual = results.values[question], decimals_of(written), self.decimals(question)
        is_rough = places < (2 if usual is None else usual) and abs(Fraction(written)) < (
            10 if not places else 0.1
        )
        is_coarse = is_rough and Fraction(write_number(actual, usual)) != Fraction(written)
        return Value(written, actual, *self.kind(question), is_coarse)

    def kind(self, question: str) -> tuple[bool, bool]:
        """Whether a question is about a share, and whether it is about a difference."""
        return False, False

    def title(self, digest: str) -> str:
        """Such as "Faspeel run 3f9a1c2e7b4d"."""
        return printable(f"{joined([game.title for game in self.each_game()])} {self.name(digest)}")

    def details(self, by_key: bool = False, questions: Iterable[str] = ()) -> str:
        """Sentences on each game and its source, the settings, and the invented memes that are named."""
        about = (words for game in self.each_game() for words in (source_of(game), game.caveat) if words)
        return printable(" ".join([*about, self.settings(by_key), *self.invented_rules(questions)]))

    def invented_rules(self, questions: Iterable[str]) -> list[str]:
        """The rule of each invented meme that the settings or these questions name."""
        games = [game for game in self.games if game.invents]
        return invented_rules(games, [self.settings(), *questions]) if games else []

    def each_game(self) -> list[Game]:
        """Each game once, however many forms of it are played."""
        firsts: dict[str, Game] = {}
        for game in self.games:
            firsts.setdefault(game.name, game)
        return [in_common(game, self.games) for game in firsts.values()]

    def shown(self, written: Mapping[str, str]) -> dict[str, str]:
        """Written values as a sentence gives them: a share as a percentage, and a difference in points."""
        kinds = {question: self.kind(question) for question in written}
        return {
            question: in_hundredths(written[question], is_difference) if is_share else written[question]
            for question, (is_share, is_difference) in kinds.items()
        }

    def finding(self, written: Mapping[str, str], results: Results) -> str:
        """Questions with their written values, as one sentence."""
        return as_sentence(self.clauses(self.shown(written), results))

    def announce(self, cache: RunCache, questions: Collection[str]) -> None:  # noqa: B027
        """Say beforehand what will be asked of its runs, so that a run that others share is made once."""

    def with_graph(self, graph: Any, nodes: Any = None) -> Self:
        """A copy that has the user's graphs, which a token names only by their digests."""
        return self

    def in_full(self) -> Self:
        """A copy that makes all its runs, if it usually makes a sample."""
        return self

    def has_own_graph(self) -> bool:
        """Whether checking it needs a user's graph."""
        return False

    def companions(self, question: str) -> list[str]:
        """What a citation answers together with this question, such as the ends of its interval."""
        return []

    def hints(self, questions: Iterable[str]) -> list[str]:
        """What else its author may have meant to ask."""
        return []

    def decimals(self, question: str) -> int | None:
        """The decimals to write, or None for those of a share."""
        return None

    def confirmation(self, digest: str) -> str:
        """What it means that the digest was repeated."""
        name = self.name(digest)
        return f"{capital(name)} gave the same results again (digest {digest})."

    def token(self, digest: str | None = None, written: Mapping[str, str] | None = None) -> str:
        """Its token, with a claim for each question that has a written value."""
        claims = (f"{question}={value}" for question, value in (written or {}).items())
        return token_from(self.pairs(), digest, claims, self.version)

    def read_claim(self, text: object) -> tuple[str, str | None]:
        """A claim's question, and its written value if it has one."""
        question, equals, written = str(text).partition("=")
        question = self.question(question)
        try:
            return question, read_number(written) if equals else None
        except InputError as error:
            raise InputError(f"In the claim {quoted(text)}: {error}") from None


def source_of(game: Game) -> str:
    """Where a game was published, or else what it is."""
    return f"Source of {game.title}: {game.source}." if game.source else game.about


def digest_of(parts: Iterable[object]) -> str:
    """One digest for several, in order."""
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]
