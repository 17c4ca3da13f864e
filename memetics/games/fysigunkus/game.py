"""Fysigunkus as a society knows it: its memes, its measures and the way to its rules."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from memetics.core.phrases import counted, spelt
from memetics.games.fysigunkus.house import PUBLISHED, HouseRules
from memetics.games.fysigunkus.vocabulary import VOCABULARY
from memetics.games.interface import Game, LazyImport, Locus, Measure, Meme
from memetics.games.language.parsing import read_rule

SCORINGS = ("banked", "published", "fresh-nine")
MOST_ROUNDS = 200  # unless told otherwise, a game is given up after this many
USUAL_GAMES = 1000
SOCIETY_ROUNDS = 5
USUAL_STRATEGIES = 54  # those without an added meme, which come first


@dataclass(frozen=True, eq=False, repr=False)
class Fysigunkus(Game):
    """A `Game` whose labels follow its house rules."""

    def under(self, house: HouseRules) -> Game:
        return replace(self, **_under(house))


def _meme(name: str, sentence: str, habit: str) -> Meme:
    return Meme(name, habit, sentence=read_rule(sentence, VOCABULARY))


_LOCI = (
    Locus(
        "curiosity",
        "how far it looks for a card that it can use",
        (
            _meme("incurious", "buy", "takes whatever is offered first"),
            _meme(
                "prudent",
                "pass when not useful and not second and I hold 4, otherwise buy",
                "buys the first card if it is useful or the hand is down to three, and otherwise the second",
            ),
            _meme("curious", "buy when useful, otherwise pass", "passes until a card is useful"),
        ),
    ),
    Locus(
        "pace",
        "when it hurries, by passing twice and paying for the third card",
        (
            _meme("steady", "wait", "keeps to its usual pace"),
            _meme("rush", "hurry when behind, otherwise wait", "hurries when it trails someone in laid sets"),
            _meme(
                "cash",
                "hurry when richer, otherwise wait",
                "hurries while its laid sets are worth more than any rival's",
            ),
        ),
    ),
    Locus(
        "manner",
        "what it does with cards that rivals need",
        (
            Meme("help", "pays first with cards that rivals need"),
            Meme("mind", "takes no notice of what rivals need"),
            Meme("hoard", "finds cards that rivals need useful, and pays with them last"),
            Meme(
                "bury", "passes a card that rivals need, unless it is useful or cannot be afforded", added=1
            ),
        ),
    ),
    Locus(
        "candour",
        "whether it shows its pairs",
        (
            _meme("open", "lay", "puts each pair on the table at once"),
            _meme(
                "conceal",
                "hold when I have 1 and not behind, otherwise lay",
                "keeps pairs in its hand unless it has no set, or trails in sets",
            ),
        ),
        optional=True,
    ),
)

_COUNTS = (
    "together",  # over the pairs of players, the lower total, up to the target
    "together_possible",
    "turns",
    "lies",
    "deceptions",  # at the seat that was deceived
    "deceives",
    "rounds",
    "stalled",
    "wins",  # over players of the other society
    "pairs_across",
)

_MEASURES = (  # besides cooperation
    Measure("lying", "concealed pairs", "share of turns that end with a pair held back", "lies", "turns"),
    Measure(
        "deception",
        "deceived",
        "share of turns on which a concealed pair changed a player's mind about hurrying",
        "deceptions",
        "turns",
    ),
    Measure(
        "stalled", "stalled rounds", "share of rounds ended by the limit of 30 laps", "stalled", "rounds"
    ),
    Measure(
        "deceives",
        "deceives the other society",
        "share of turns at mixed tables on which one of this society deceived one of the other",
        "deceives",
        "turns",
    ),
    Measure(
        "wins",
        "wins across the border",
        "share of pairs of strangers at a table in which this society's player banked more",
        "wins",
        "pairs_across",
    ),
)


def _under(house: HouseRules) -> dict[str, Any]:
    """The parts of the game's description that follow the house rules."""
    hand, (first, second, third), goal = house
    points, rising = counted(goal, "point"), first < second < third
    meaning = f"lower of two players' banked totals as a share of {goal}, averaged over the pairs at a table"
    cooperation = Measure("cooperation", f"near {goal} together", meaning, "together", "together_possible")
    return {
        "house": house,
        "about": "A push-your-luck card game in which each look at another card "
        + ("costs more of your hand." if rising else "has its own price."),
        "measures": (cooperation, *_MEASURES),
        "caveat": "Fysigunkus is played in its banked variant, and a lie is a concealed pair. "
        f"{house.in_words}".strip(),
        "rules_in_brief": (
            f"Each player starts a round with {spelt(hand, 'card')}. Only ranks matter.",
            f"On your turn you are offered a card for {spelt(first, 'card')} from your hand. Pass, and the "
            f"next costs {spelt(second)}. Pass again, and you must buy the third for {spelt(third)}.",
            "If you cannot pay in full, you lose your hand and get nothing. That is our ruling.",
            "After buying you may lay pairs face up. An offered card that matches one of your laid sets "
            "joins it free, up to four.",
            "The round ends when a hand is empty. We also end it if the cards run out, or after 30 laps.",
            "Three of a rank then let you hold over one card, and four let you hold two, counting hand and "
            "table together. They start your next hand.",
            f"The scoring is ours: each card held over banks a point, and {points} "
            f"{'wins' if goal == 1 else 'win'} a full game. As published, you win by holding over "
            f"{PUBLISHED.goal} cards at once, which nobody can.",
        ),
        "words": (
            ("set", "Two to four cards of one rank, laid face up. Offered cards of that rank join it free."),
            ("worth", "What laid sets would hold over: nothing for a pair, 1 for three and 2 for four."),
            ("useful", "A card that would pair one in the hand, of a rank that the player has not laid."),
            (
                "hurry",
                f"To pass twice and pay {spelt(third, 'card')}"
                + (", which empties the hand and ends the round sooner." if third > first else "."),
            ),
            ("hold-over", "Cards kept for the next round: one from three of a kind, and two from four."),
            ("banked", "Our scoring, in which each card held over adds a point to a running total."),
        ),
        "lengths": (
            (("short", "3 rounds, about 35 clicks"), ("full", f"{points}, about 380 clicks"))
            if house == PUBLISHED
            else (("short", "3 rounds at most"), ("full", points))
        ),
    }


GAME = Fysigunkus(
    name="fysigunkus",
    title="Fysigunkus",
    loci=_LOCI,
    counts=_COUNTS,
    start="incurious/steady/help",
    terms=LazyImport(f"{__package__}.encounters", "terms"),
    source="Fysigunkus, the fourth of its designer's Grandiloquent Games",
    parameters=("rivalry", "table", *HouseRules._fields),
    table_size=attrgetter("table"),
    replay=LazyImport(f"{__package__}.narration", "replay"),
    sit=LazyImport(f"{__package__}.human_play", "sit"),
    vocabulary=VOCABULARY,
    **_under(PUBLISHED),
)
