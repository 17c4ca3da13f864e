"""A game told as scenes, by watching the rules as they run."""

from collections.abc import Sequence

from memetics.core.phrases import counted, joined
from memetics.games.fysigunkus.cards import NOTHING, Card, Cards, Ranks, at_least, names, size
from memetics.games.fysigunkus.encounters import IN_SOCIETY
from memetics.games.fysigunkus.rules import MOST_LAPS, Variant, best_score, is_over, play_round, sit_down
from memetics.games.fysigunkus.state import Event, Table
from memetics.games.interface import GameValues, Piece, Scene

_IN_FULL = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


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
                self.show(table, f"Round {table.rounds + 1} is dealt. First to play: {self.players[seat]}.")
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
                self.show(table, "No card is left to offer, so the round ends.")
            case Event.GOES_OUT:
                self.show(table, f"{self.players[seat]} ran out of cards, so the round ends.")
            case Event.LAP_LIMIT:
                self.show(table, f"Nobody went out in {MOST_LAPS} laps, so the round ends, stalled.")
            case Event.SCORED:
                self.show(table, self._reckoning(table), status=f"After round {table.rounds}")

    def show_turn(self, table: Table, seat: int, then: str = "") -> None:
        """Add a scene of what the player has done since the last scene."""
        done = f"{self.players[seat]} {joined(self._deeds)}." if self._deeds else ""
        if done or then:
            self.show(table, f"{done} {then}".strip(), seat)
        self._deeds.clear()
        self._laid = NOTHING

    def show(self, table: Table, words: str, actor: int | None = None, status: str = "") -> None:
        """Add a scene of the table as it is now."""
        players = table.players[: table.seats]
        seats = tuple(
            _pieces(player.hand, "hand", private=True, hidden=not self._sees(seat))
            + _pieces(player.laid, "laid")
            for seat, player in enumerate(players)
        )
        middle = _pieces(table.passed, "passed") + _pieces(table.offered, "offered")
        status = status or f"Round {table.rounds + 1}, {counted(table.to_draw, 'card')} to draw"
        scores = tuple(player.score for player in players)
        self.scenes.append(Scene(words, seats, scores, middle, status, actor, tuple(self._marks)))
        self._marks.clear()

    def show_end(self, table: Table, then: str = "") -> None:
        """Add the last scene of a game."""
        best = best_score(table)
        leaders = [name for name, p in zip(self.players, table.players, strict=False) if p.score == best]
        ending = "The game is won" if best >= self.variant.target else "Play stops"
        words = f"{ending} after {counted(table.rounds, 'round')}. {joined(leaders)} had the most, {best}."
        self.show(table, f"{words} {then}".strip(), status="Game over")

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
        held = (
            f"{name} {' '.join(names(player.held_over)) or 'nothing'}"
            + (f" ({player.score} banked)" if self.variant.banks else "")
            for name, player in zip(self.players, table.players, strict=False)
        )
        return f"Held over: {'; '.join(held)}."


def _pairs(ranks: Ranks) -> str:
    plurals = [f"{rank_word(name)}s" for name in names(ranks)]
    return f"{'a pair' if len(plurals) == 1 else 'pairs'} of {joined(plurals)}"


def _pieces(cards: Cards, label: str, *, private: bool = False, hidden: bool = False) -> tuple[Piece, ...]:
    return tuple(Piece("card", "" if hidden else name, label, private) for name in names(cards))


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
    narrator = Narrator(players, IN_SOCIETY)
    table = watched(strategies, key, narrator)
    while not is_over(table, IN_SOCIETY):
        play_round(table, IN_SOCIETY)
    narrator.show_end(table)
    return narrator.scenes
