"""Faspeel's memes and measures, and all that is said of it under any house rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from memetics.core.phrases import counted
from memetics.games.faspeel.house import PUBLISHED, HouseRules
from memetics.games.faspeel.vocabulary import VOCABULARY
from memetics.games.interface import Game, LazyImport, Locus, Measure, Meme
from memetics.games.language.parsing import read_rule

_HERE = "memetics.games.faspeel"

DUEL_ROUNDS = 2_000  # unless told otherwise


@dataclass(frozen=True, eq=False, repr=False)
class Faspeel(Game):
    """A `Game` that tries a user's meme as soon as it is added."""

    def with_meme(self, locus: str, name: str, habit: str, rule: Callable[..., Any]) -> Game:
        """This game with one more meme, whose `rule` answers a question about the player's `View`.

        aim: does it want a match? signal: will its Cover tell the truth about `view.secret`?
        trust: does it believe the other's Cover? The answer is True or False. A trust meme may also
        answer "ignore" or "walk".
        """
        game = super().with_meme(locus, name, habit, rule)
        LazyImport(f"{_HERE}.own_memes", "check")(locus, name, rule)
        return replace(game, sit=partial(LazyImport(f"{_HERE}.human_play", "sit"), game=game))

    def under(self, house: HouseRules) -> Game:
        return replace(self, **_under(house))


def _meme(name: str, sentence: str, habit: str) -> Meme:
    return Meme(name, habit, sentence=read_rule(sentence, VOCABULARY))


_AIM = Locus(
    "aim",
    "when it wants a match",
    (
        _meme("share", "match", "aims for a match at every Bump"),
        _meme(
            "guard",
            "clash when behind, otherwise match",
            "aims for a match, but for a clash when it is behind",
        ),
        _meme(
            "edge", "match when ahead, otherwise clash", "aims for a clash, but for a match when it is ahead"
        ),
        _meme("spoil", "clash", "aims for a clash at every Bump"),
    ),
)
_SIGNAL = Locus(
    "signal",
    "what its Cover says",
    (
        _meme("honest", "truth", "shows its true Secret on its Cover"),
        _meme("bluff", "promise", "sets its Cover to promise a match, true or not"),
        _meme("babble", "babble", "tosses its Cover"),
    ),
)
_TRUST = Locus(
    "trust",
    "what it makes of the other's Cover",
    (
        _meme("believe", "believe", "expects the Secret that the other's Cover shows"),
        _meme("doubt", "doubt", "expects the face that the Cover does not show"),
        _meme("ignore", "ignore", "pays the Cover no attention, and bumps at once"),
        _meme(
            "once",
            "doubt when misled, otherwise believe",
            "trusts the Cover until fooled once, and doubts it from then on",
        ),
        _meme(
            "walk",
            "walk when misled, otherwise believe",
            "trusts the Cover until fooled once, and then refuses to play on",
        ),
    ),
)
_CODE = Locus(
    "code",
    "which face of a Cover means heads",
    (
        Meme("straight", "takes each face of a Cover to mean itself"),
        Meme("crossed", "swaps heads and tails on every Cover, its own and the other's"),
    ),
    optional=True,
)

COUNTS = (
    "rounds",
    "both_ten",
    "stalled",
    "wins",
    "bumps",
    "lies",
    "deceptions",
    "misunderstandings",
    "truths",
    "beliefs",
)

_MEASURES = (  # besides cooperation
    Measure("lying", "lying", "share of bumps at which the Cover was meant to be false", "lies", "bumps"),
    Measure(
        "deception", "deception", "share of bumps at which a lie fooled the bumper", "deceptions", "bumps"
    ),
    Measure(
        "misunderstanding",
        "misunderstanding",
        "share of bumps at which another code or a slipped Cover fooled the bumper, with no lie",
        "misunderstandings",
        "bumps",
    ),
    Measure(
        "truthfulness",
        "truthfulness",
        "share of bumps at which the Cover was true to the Secret, read in its owner's code",
        "truths",
        "bumps",
    ),
    Measure("trust", "trust", "share of bumps made by a player who believed the Cover", "beliefs", "bumps"),
    Measure(
        "stalled",
        "stalled",
        "share of rounds that never end, as when a player withdraws",
        "stalled",
        "rounds",
    ),
    Measure(
        "deceives",
        "deceives",
        "share of bumps at which this side's lie fooled the other",
        "deceptions",
        "bumps",
    ),
    Measure("wins", "wins", "share of rounds that this side wins", "wins", "rounds"),
)


def _under(house: HouseRules) -> dict[str, Any]:
    """The parts of the game's description that follow the house rules."""
    target, match, clash, tails = house
    goal = house.target_in_words
    meaning = f"share of rounds in which both players reach {goal}"
    points = counted(match, "point")
    return {
        "house": house,
        "about": f"Two players with three coins each signal, bluff and guess their way to {goal} points.",
        "measures": (Measure("cooperation", f"both reach {goal}", meaning, "both_ten", "rounds"), *_MEASURES),
        "caveat": house.in_words,
        "rules_in_brief": (
            "Each player has three coins: a Show on the board, and a Cover stacked on a hidden Secret.",
            "On a turn you do one thing: move, flip your Show, or shuffle your Cover and Secret to any "
            "faces.",
            "The Shows start Away. From Away you can move Near. From Near you can move Away, or Bump.",
            "A Bump reveals the other's Secret. If it is the same as the bumper's Show, "
            f"both score {match}: a match.",
            f"If not, it is a clash and both Shows are tossed. Two tails give the bumped player {tails}, "
            f"and anything else gives the bumper {clash}.",
            "After a Bump the Shows are Away again. "
            f"The round ends at {counted(target, 'point')}, and the higher score wins.",
        ),
        "words": (
            ("Show", "A player's coin on the board, which both can see."),
            (
                "Secret",
                "A player's hidden coin. Points depend on whether it has the face of the other's Show.",
            ),
            ("Cover", "The coin that hides the Secret. Both can see it, so it can tell the truth or lie."),
            ("Message", "A player's Cover and Secret together."),
            ("Near", "The Shows stand side by side, so a Bump is possible."),
            ("Away", "The Shows stand on a diagonal, so nobody can Bump yet."),
            ("Bump", "The move that uncovers the other's Secret and scores points."),
            (
                "match",
                f"A Bump at which the Secret has the face of the bumper's Show. Both get {points}.",
            ),
            ("clash", "A Bump that is no match. A toss decides which one player scores."),
            ("lie", "A Cover that its owner means to differ from its Secret."),
        ),
    }


GAME = Faspeel(
    name="faspeel",
    title="Faspeel",
    loci=(_AIM, _SIGNAL, _TRUST, _CODE),
    counts=COUNTS,
    start="share/honest/believe",
    terms=LazyImport(f"{_HERE}.encounters", "terms"),
    room_for_pairs=LazyImport(f"{_HERE}.encounters", "room_for_pairs"),
    source='"How to Play Faspeel", on the blog at living-with-kryptonite.blogspot.com',
    parameters=("rivalry", "rounds", "luck", "slip", *HouseRules._fields),
    has_hard_player=True,
    expectations=LazyImport(f"{_HERE}.tables", "expectations"),
    replay=LazyImport(f"{_HERE}.scenes", "replay"),
    sit=LazyImport(f"{_HERE}.human_play", "sit"),
    vocabulary=VOCABULARY,
    **_under(PUBLISHED),
)

FASPEEL = GAME  # its name in `memetics`
