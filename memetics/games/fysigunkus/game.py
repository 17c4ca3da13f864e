"""Fysigunkus as a society knows it: its memes, its measures and the way to its rules."""

from operator import attrgetter

from memetics.games.interface import Game, LazyImport, Locus, Measure, Meme

SCORINGS = ("banked", "published", "fresh-nine")
FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
TARGET = 22
MOST_ROUNDS = 200  # unless told otherwise, a game is given up after this many
USUAL_GAMES = 1000
SOCIETY_ROUNDS = 5
USUAL_STRATEGIES = 54  # those without an added meme, which come first

_LOCI = (
    Locus(
        "curiosity",
        "how far it looks for a card that it can use",
        (
            Meme("incurious", "takes whatever is offered first"),
            Meme(
                "prudent",
                "buys the first card if it is useful or the hand is down to three, and otherwise the second",
            ),
            Meme("curious", "passes until a card is useful"),
        ),
    ),
    Locus(
        "pace",
        "when it hurries, by passing twice and paying three",
        (
            Meme("steady", "keeps to its usual pace"),
            Meme("rush", "hurries when it trails someone in laid sets"),
            Meme("cash", "hurries while its laid sets are worth more than any rival's"),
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
            Meme("open", "puts each pair on the table at once"),
            Meme("conceal", "keeps pairs in its hand unless it has no set, or trails in sets"),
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

_MEASURES = (
    Measure(
        "cooperation",
        "near 22 together",
        "the lower of two players' banked totals as a share of 22, averaged over the pairs at a table",
        "together",
        "together_possible",
    ),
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

GAME = Game(
    name="fysigunkus",
    title="Fysigunkus",
    about="A push-your-luck card game in which each look at another card costs more of your hand.",
    loci=_LOCI,
    counts=_COUNTS,
    measures=_MEASURES,
    start="incurious/steady/help",
    terms=LazyImport(f"{__package__}.encounters", "terms"),
    source="Fysigunkus, the fourth of its designer's Grandiloquent Games",
    caveat="Fysigunkus is played in its banked variant, and a lie is a concealed pair.",
    parameters=("rivalry", "table"),
    rules_in_brief=(
        "Each player starts a round with nine cards. Only ranks matter.",
        "On your turn you are offered a card for one card from your hand. Pass, and the next costs two. "
        "Pass again, and you must buy the third for three.",
        "If you cannot pay in full, you lose your hand and get nothing. That is our ruling.",
        "After buying you may lay pairs face up. An offered card that matches one of your laid sets joins "
        "it free, up to four.",
        "The round ends when a hand is empty. We also end it if the cards run out, or after 30 laps.",
        "Three of a rank then let you hold over one card, and four let you hold two, counting hand and "
        "table together. They start your next hand.",
        "The scoring is ours: each card held over banks a point, and 22 points win a full game. "
        "As published, you win by holding over 22 cards at once, which nobody can.",
    ),
    words=(
        ("set", "Two to four cards of one rank, laid face up. Offered cards of that rank join it free."),
        ("useful", "A card that would pair one in the hand, of a rank that the player has not laid."),
        ("hurry", "To pass twice and pay three cards, which empties the hand and ends the round sooner."),
        ("hold-over", "Cards kept for the next round: one from three of a kind, and two from four."),
        ("banked", "Our scoring, in which each card held over adds a point to a running total."),
    ),
    table_size=attrgetter("table"),
    replay=LazyImport(f"{__package__}.narration", "replay"),
    sit=LazyImport(f"{__package__}.human_play", "sit"),
    lengths=(("short", "3 rounds, about 35 clicks"), ("full", "22 points, about 380 clicks")),
)
