"""A game told as scenes, by watching the rules as they run."""

from collections.abc import Sequence
from dataclasses import replace

from memetics.core.phrases import counted, joined
from memetics.games.fysigunkus.cards import (
    NOTHING,
    Card,
    Cards,
    Ranks,
    at_least,
    named,
    names,
    of_ranks,
    size,
)
from memetics.games.fysigunkus.encounters import terms
from memetics.games.fysigunkus.game import MOST_ROUNDS
from memetics.games.fysigunkus.rules import MOST_LAPS, Variant, best_score, is_over, play_round, sit_down
from memetics.games.fysigunkus.state import Event, Player, Table
from memetics.games.fysigunkus.turn import left_of
from memetics.games.interface import GameValues, Piece, Scene

_IN_FULL = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_HOLDING_OVER = (
    "The round is over. Three of a rank hold over one card, and four hold over two. Each of those banks a "
    "point and starts its owner's next hand. All the other cards are shuffled."
)


def rank_word(name: str) -> str:
    """A rank as it is spoken: "7" or "king"."""
    return _IN_FULL.get(name, name)


def in_words(cards: Cards) -> str:
    """Cards as they are spoken: "an ace and a 7"."""
    return joined([f"{'an' if name in ('A', '8') else 'a'} {rank_word(name)}" for name in names(cards)])


class Narrator:
    """A table's watcher, which makes a scene of each turn.

    With a `viewer`, the scenes hold only what that seat can see. Without one they show every hand, and
    say who hurried, lied and was deceived.
    """

    def __init__(self, players: Sequence[str], variant: Variant, viewer: int | None = None) -> None:
        self.players = players
        self.variant = variant
        self.viewer = viewer
        self.scenes: list[Scene] = []
        self.paid: Cards = NOTHING  # so far, for the card on offer
        self._laid: Ranks = NOTHING  # since the last scene
        self._deeds: list[str] = []
        self._marks: list[str] = []

    def __call__(self, table: Table, event: Event, seat: int, cards: Cards) -> None:
        match event:
            case Event.DEALT:
                words = f"Round {table.rounds + 1} is dealt. First to play: {self.players[seat]}."
                self.show(table, words, to_move=seat)
            case Event.FREE_CARD:
                self._deeds.append(f"got {in_words(cards)} free")
            case Event.PASSES:
                self._deeds.append(f"passed {in_words(cards)}")
            case Event.PAYS:
                self.paid += cards
            case Event.BUYS:
                self._deeds.append(self._purchase(seat, cards))
            case Event.CANNOT_PAY:
                self._deeds.append(f"lost {counted(size(cards), 'card')}, too few to pay {table.price}")
            case Event.LAYS:
                if self._laid:
                    self._deeds.pop()
                self._laid |= at_least(cards, 2)
                self._deeds.append(f"laid {_pairs(self._laid)}")
            case Event.HURRIES | Event.DECEIVED | Event.HOLDS_BACK if self.viewer is None:
                self._reveal(event, cards)
            case Event.TURN_OVER:
                self.show_turn(table, seat)
            case Event.NO_CARD_LEFT:
                self._stop_play(table, "No card is left to offer, so the round ends.")
            case Event.GOES_OUT:
                self._stop_play(table, f"{self.players[seat]} ran out of cards, so the round ends.")
            case Event.LAP_LIMIT:
                self._stop_play(table, f"Nobody went out in {MOST_LAPS} laps, so the round ends, stalled.")
            case Event.SCORED:
                self._show_result(table, self._reckoning(table), f"After round {table.rounds}")

    def show_turn(self, table: Table, seat: int, then: str = "") -> None:
        """Add a scene of what the player has done since the last scene, and `then` is asked."""
        done = f"{self.players[seat]} {joined(self._deeds)}." if self._deeds else ""
        if done or then:
            self.show(table, f"{done} {then}".strip(), seat, seat if then else left_of(table, seat))
        self._deeds.clear()
        self._laid = NOTHING

    def show(self, table: Table, words: str, actor: int | None = None, to_move: int | None = None) -> None:
        """Add a scene of the table as it is now."""
        players = table.players[: table.seats]
        seats = tuple(self._cards(seat, player.hand, player.laid) for seat, player in enumerate(players))
        middle = _pieces(table.passed, "passed") + _pieces(table.offered, "offered", touched=True)
        is_short = self.viewer is not None and self.variant.most_rounds < MOST_ROUNDS
        out_of = f" of {self.variant.most_rounds}" if is_short else ""
        status = f"Round {table.rounds + 1}{out_of}, {counted(table.to_draw, 'card')} to draw"
        scores = tuple(player.score for player in players)
        self.scenes.append(Scene(words, seats, scores, middle, status, actor, tuple(self._marks), to_move))
        self._marks.clear()

    def show_end(self, table: Table, then: str = "") -> None:
        """Add the last scene of a game."""
        best = best_score(table)
        leaders = [name for name, p in zip(self.players, table.players, strict=False) if p.score == best]
        ending = "The game is won" if best >= self.variant.target else "Play stops"
        words = f"{ending} after {counted(table.rounds, 'round')}. {joined(leaders)} had the most, {best}."
        self._show_result(table, f"{words} {then}".strip(), "Game over")

    def _stop_play(self, table: Table, words: str) -> None:
        if (last := self.scenes[-1]).to_move != last.actor:
            self.scenes[-1] = replace(last, to_move=None)
        self.show(table, words)

    def _show_result(self, table: Table, words: str, status: str) -> None:
        players = table.players[: table.seats]
        seats = tuple(self._set_aside(seat, player) for seat, player in enumerate(players))
        scores = tuple(player.score for player in players)
        explained = "" if is_over(table, self.variant) else _HOLDING_OVER
        self.scenes.append(Scene(words, seats, scores, status=status, between_rounds=explained))

    def _cards(self, seat: int, hand: Cards, laid: Cards) -> tuple[Piece, ...]:
        return _pieces(hand, "hand", private=True, hidden=not self._sees(seat)) + _pieces(laid, "laid")

    def _set_aside(self, seat: int, player: Player) -> tuple[Piece, ...]:
        """A player's cards, with those that it holds over taken out of its sets, or else out of its hand."""
        from_sets = of_ranks(player.held_over, at_least(player.laid, 1))
        rest = self._cards(seat, player.hand - (player.held_over - from_sets), player.laid - from_sets)
        return rest + _pieces(player.held_over, "held over", touched=True)

    def _sees(self, seat: int) -> bool:
        return self.viewer in (None, seat)

    def _purchase(self, seat: int, card: Card) -> str:
        paid, self.paid = self.paid, NOTHING
        cost = f"({' '.join(names(paid))})" if self._sees(seat) else ""
        return f"bought {in_words(card)} for {counted(size(paid), 'card')} {cost}".strip()

    def _reveal(self, event: Event, cards: Cards) -> None:
        if event == Event.HURRIES:
            self._deeds.append("hurried")
        elif event == Event.DECEIVED:
            self._deeds.append("was deceived by a concealed pair")
            self._marks.append("deception")
        else:
            self._deeds.append(f"held back {_pairs(cards)}")
            self._marks.append("lie")

    def _reckoning(self, table: Table) -> str:
        if self.viewer is not None:
            return " ".join(
                f"{name} held over {_kept(player.held_over)} ({player.score} banked)."
                for name, player in zip(self.players, table.players, strict=False)
            )
        held = (
            f"{name} {' '.join(names(player.held_over)) or 'nothing'}"
            + (f" ({player.score} banked)" if self.variant.banks else "")
            for name, player in zip(self.players, table.players, strict=False)
        )
        return f"Held over: {'; '.join(held)}."


def _kept(cards: Cards) -> str:
    twice = at_least(cards, 2)
    pairs = [f"two {rank_word(name)}s" for name in names(twice)]
    singles = [in_words(named(name)) for name in names(cards - 2 * twice)]
    return joined(pairs + singles) if cards else "nothing"


def _pairs(ranks: Ranks) -> str:
    plurals = [f"{rank_word(name)}s" for name in names(ranks)]
    return f"{'a pair' if len(plurals) == 1 else 'pairs'} of {joined(plurals)}"


def _pieces(
    cards: Cards, label: str, *, private: bool = False, hidden: bool = False, touched: bool = False
) -> tuple[Piece, ...]:
    return tuple(
        Piece("card", "" if hidden else name, label, private, touched=touched) for name in names(cards)
    )


def transcript(scenes: Sequence[Scene], players: Sequence[str]) -> list[str]:
    """Scenes as lines of text, with every hand after the deal and the player's cards after each turn."""

    def cards(scene: Scene, seat: int) -> str:
        hand, laid = ([p.face for p in scene.seats[seat] if p.label == label] for label in ("hand", "laid"))
        return f"    {players[seat]} holds {' '.join(hand) or 'nothing'}" + (
            f"; laid {' '.join(laid)}" if laid else ""
        )

    lines = [scenes[0].words, *(cards(scenes[0], seat) for seat in range(len(players)))]
    for scene in scenes[1:]:
        lines.append(scene.words + "".join(f" [{mark}]" for mark in scene.marks))
        if scene.actor is not None:
            lines.append(cards(scene, scene.actor))
    return lines


def watched(strategies: Sequence[int], key: int, narrator: Narrator) -> Table:
    """A new game that tells the narrator everything."""
    table = Table(watcher=narrator)
    sit_down(table, strategies, len(strategies), key)
    return table


def replay(
    parameters: GameValues, strategies: Sequence[int], key: int, players: Sequence[str]
) -> list[Scene]:
    """The scenes of the encounter that a society plays under this key."""
    _, variant, book = terms(parameters)
    narrator = Narrator(players, variant)
    table = watched(strategies, key, narrator)
    while not is_over(table, variant):
        play_round(table, variant, book)
    narrator.show_end(table)
    return narrator.scenes
