"""What the society needs to know about matrix games."""

from memetics.games.interface import Game, GameValues, LazyImport, Locus, Measure, Meme, Stakes

COOPERATE, DEFECT = range(2)
PLAYS, COOPERATIONS = range(2)


def stakes(parameters: GameValues) -> Stakes:
    """The payoffs are used as given."""
    return Stakes.decimal(parameters.matrix)


GAME = Game(
    name="matrix",
    title="Matrix game",
    about="Two players each cooperate or defect, and a table of four numbers pays them.",
    loci=(
        Locus(
            "move",
            "what it plays",
            (Meme("cooperate", "always cooperates"), Meme("defect", "always defects")),
        ),
    ),
    counts=("plays", "cooperations"),
    measures=(
        Measure("cooperation", "cooperate", "share of plays that are cooperate", "cooperations", "plays"),
    ),
    start="random",
    parameters=("matrix", "self_play"),
    rules_in_brief=(
        "Both players choose at once, to cooperate or to defect.",
        "Two cooperators get R each, and two defectors get P each.",
        "A defector who meets a cooperator gets T, and the cooperator gets S.",
    ),
    terms=LazyImport("memetics.games.matrix.rules", "payoff_table"),
    expectations=LazyImport("memetics.games.matrix.rules", "payoff_table"),
    replay=LazyImport("memetics.games.matrix.rules", "replay"),
    stakes=stakes,
)
