"""The words in which Fysigunkus's memes are written. "They" are whichever rival has the most."""

from memetics.games.interface import LazyImport
from memetics.games.language.rules import CHANCE, Answer, Question, Vocabulary

_OF_THE_OFFER = ("curiosity",)

VOCABULARY = Vocabulary(
    answers=(  # at each locus, yes and then no
        Answer("buy", "curiosity", "buys the card on offer"),
        Answer("pass", "curiosity", "passes the card on offer"),
        Answer("hurry", "pace", "hurries to the third card"),
        Answer("wait", "pace", "takes its time"),
        Answer("lay", "candour", "lays a pair"),
        Answer("hold", "candour", "holds its pairs back"),
    ),
    questions=(
        Question("ahead", "lead", "it leads in laid sets", "it does not lead in laid sets"),
        Question("behind", "lead", "it trails in laid sets", "it does not trail in laid sets", sign=-1),
        Question(
            "level",
            "lead",
            "it is level with its best rival in laid sets",
            "it is not level with its best rival in laid sets",
            sign=0,
        ),
        Question(
            "ahead by N",
            "lead",
            "it leads by {} or more in laid sets",
            "it is not as much as {} ahead in laid sets",
        ),
        Question(
            "behind by N",
            "lead",
            "it trails by {} or more in laid sets",
            "it is not as much as {} behind in laid sets",
            sign=-1,
        ),
        Question("I have N", "sets", "its laid sets number {} or more", "its laid sets number under {}"),
        Question(
            "they have N",
            "other_sets",
            "a rival's laid sets number {} or more",
            "every rival's laid sets number under {}",
        ),
        Question(
            "richer",
            "worth_lead",
            "its laid sets are worth more than any rival's",
            "a rival's laid sets are worth at least as much as its own",
        ),
        Question(
            "poorer",
            "worth_lead",
            "a rival's laid sets are worth more than its own",
            "no rival's laid sets are worth more than its own",
            sign=-1,
        ),
        Question(
            "richer by N",
            "worth_lead",
            "it leads by {} or more in the worth of laid sets",
            "it is not as much as {} ahead in the worth of laid sets",
        ),
        Question(
            "poorer by N",
            "worth_lead",
            "it trails by {} or more in the worth of laid sets",
            "it is not as much as {} behind in the worth of laid sets",
            sign=-1,
        ),
        Question(
            "I am worth N", "worth", "its laid sets are worth {} or more", "its laid sets are worth under {}"
        ),
        Question(
            "they are worth N",
            "other_worth",
            "a rival's laid sets are worth {} or more",
            "every rival's laid sets are worth under {}",
        ),
        Question("I hold N", "hand", "it has {} or more cards in hand", "it has under {} cards in hand"),
        Question("useful", "useful", "the card is useful", "the card is not useful", loci=_OF_THE_OFFER),
        Question("needed", "needed", "a rival needs the card", "no rival needs the card", loci=_OF_THE_OFFER),
        Question(
            "second",
            "second",
            "the card is the turn's second",
            "the card is the turn's first",
            loci=_OF_THE_OFFER,
        ),
        CHANCE,
    ),
    situations=LazyImport(f"{__package__}.book", "situations"),
    usual_conditions=(
        *("ahead", "behind", "level", "richer", "poorer", "I hold 4", "I hold 7"),
        *(f"{who} have {sets}" for who in ("I", "they") for sets in (1, 2)),
        *("useful", "needed", "second"),
    ),
)
