"""The words in which Faspeel's memes are written."""

from memetics.games.interface import LazyImport
from memetics.games.language.rules import CHANCE, Answer, Question, Vocabulary

VOCABULARY = Vocabulary(
    answers=(  # in the order of their numbers in memes.py
        Answer("match", "aim", "aims for a match"),
        Answer("clash", "aim", "aims for a clash"),
        Answer("truth", "signal", "shows its true Secret"),
        Answer("lie", "signal", "shows the opposite of its Secret"),
        Answer("promise", "signal", "promises a match (true or not)"),
        Answer("babble", "signal", "tosses its Cover"),
        Answer("believe", "trust", "believes the other's Cover"),
        Answer("doubt", "trust", "expects the opposite of the other's Cover"),
        Answer("ignore", "trust", "ignores the other's Cover"),
        Answer("walk", "trust", "refuses to play on"),
    ),
    questions=(
        Question("ahead", "lead", "it is ahead", "it is not ahead"),
        Question("behind", "lead", "it is behind", "it is not behind", sign=-1),
        Question("level", "lead", "the scores are level", "the scores are not level", sign=0),
        Question("ahead by N", "lead", "it is ahead by {} or more", "it is not as much as {} ahead"),
        Question(
            "behind by N", "lead", "it is behind by {} or more", "it is not as much as {} behind", sign=-1
        ),
        Question("I have N", "score", "its score is {} or more", "its score is under {}"),
        Question(
            "they have N", "other_score", "the other's score is {} or more", "the other's score is under {}"
        ),
        Question(
            "misled", "misled", "it has been misled in this round", "it has not been misled in this round"
        ),
        CHANCE,
        Question(
            "wronged",
            "wronged",
            "this neighbour has lately misled it",
            "this neighbour has not lately misled it",
        ),
        Question(
            "warned",
            "warned",
            "this neighbour has lately misled someone they both know",
            "this neighbour has not lately misled anyone they both know",
        ),
    ),
    situations=LazyImport(f"{__package__}.book", "situations"),
    remembered=("wronged", "warned"),
    usual_conditions=(
        *("ahead", "behind", "level", "misled"),
        *(f"{side} by {points}" for side in ("ahead", "behind") for points in (2, 4)),
        *(f"{who} have {points}" for who in ("I", "they") for points in (4, 6, 8)),
    ),
)
