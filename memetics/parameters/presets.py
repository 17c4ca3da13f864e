"""The named scenarios. Each sentence says what a typical run shows."""

from typing import Any, NamedTuple


class Scenario(NamedTuple):
    """Parameters with a name."""

    name: str
    title: str
    about: str
    values: dict[str, Any]
    # The dashboard opens on this one. Of the seeds 1 to 20, it is the most middling:
    # `python -m memetics.experiments.typical` works it out.
    seed: int


_ALL = (
    Scenario(
        "fall-and-recovery",
        "Fall and recovery",
        "Bluffers invade honest sharers, trust collapses, and wary habits bring cooperation back.",
        {},
        seed=9,
    ),
    Scenario(
        "good-neighbours",
        "Good neighbours",
        "When winning counts for little, lies gain nothing and cooperation holds.",
        {"rivalry": 0.2},
        seed=15,
    ),
    Scenario(
        "winner-takes-all",
        "Winner takes all",
        "When only winning counts, signals turn to noise and cooperation only partly returns.",
        {"rivalry": 1},
        seed=10,
    ),
    Scenario(
        "infection",
        "Infection",
        "One society bluffs from the start, and the habit crosses the border and takes the other.",
        {"start_b": "edge/bluff/believe", "mutation": 0, "mixing": 0.02, "steps": 80},
        seed=5,
    ),
    Scenario(
        "two-languages",
        "Two languages",
        "Two honest societies read the same coin in opposite ways, until they come to an understanding.",
        {"start_b": "share/honest/believe/crossed", "rivalry": 0.2, "steps": 200},
        seed=1,
    ),
    Scenario(
        "shunning",
        "Shunning",
        "The deceived cut their ties, so outright lies stay rare, but meaningless signals spread instead.",
        {"shunning": 0.5},
        seed=15,
    ),
    Scenario(
        "karate-club",
        "The karate club",
        "Faspeel among the 34 members of a real club that split in two, where one mutant can turn everyone.",
        {"graph": "karate", "society_attr": "club"},
        seed=7,
    ),
    Scenario(
        "fysigunkus",
        "Fysigunkus",
        "At the card tables, players who end rounds early take over, and cooperation falls for good.",
        {"game": "fysigunkus"},
        seed=4,
    ),
    Scenario(
        "hidden-pairs",
        "Hidden pairs",
        "Among card players who hurry when behind, hiding pairs spreads, and fades once few are fooled.",
        {"game": "fysigunkus", "start": "incurious/rush/help", "steps": 200},
        seed=17,
    ),
    Scenario(
        "both-games",
        "Both games",
        "Each agent plays both games and is copied whole, so a habit in one can carry a habit in the other.",
        {"game": "both"},
        seed=4,
    ),
    Scenario(
        "spatial-chaos",
        "Spatial chaos",
        "The prisoner's dilemma on a grid, where clusters of cooperators grow and shatter without end.",
        {
            "game": "matrix",
            "matrix": "1,0,1.85,0",
            "self_play": True,
            "tally": "total",
            "agents": 2500,
            "split": 1,
            "graph": "lattice",
            "degree": 8,
            "start": "0.9:cooperate,0.1:defect",
            "rule": "best",
            "mutation": 0,
            "steps": 200,
        },
        seed=3,
    ),
)

SCENARIOS = {scenario.name: scenario for scenario in _ALL}
DEFAULT_SCENARIO = _ALL[0]
