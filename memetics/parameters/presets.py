"""The named scenarios. Each sentence says what a typical run shows, as experiments/findings tests."""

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
        "The wish to get ahead brings lies, and a fall in cooperation. A wary habit brings cooperation back.",
        {},
        seed=9,
    ),
    Scenario(
        "good-neighbours",
        "Good neighbours",
        "When winning counts for little, lies stay rare and cooperation holds.",
        {"rivalry": 0.2},
        seed=15,
    ),
    Scenario(
        "winner-takes-all",
        "Winner takes all",
        "When only winning counts, signals come near to noise, and cooperation only partly returns.",
        {"rivalry": 1},
        seed=10,
    ),
    Scenario(
        "infection",
        "Infection",
        "One society bluffs from the start. With no mutation, the habit crosses over and takes the other.",
        {"start_b": "edge/bluff/believe", "mutation": 0, "mixing": 0.02, "steps": 80},
        seed=5,
    ),
    Scenario(
        "two-languages",
        "Two languages",
        "Two honest societies read the same coin in opposite ways, until the misreading fades.",
        {"start_b": "share/honest/believe/crossed", "rivalry": 0.2, "steps": 200},
        seed=1,
    ),
    Scenario(
        "shunning",
        "Shunning",
        "When the deceived can cut their ties, lies seldom succeed, but meaningless signals still spread.",
        {"shunning": 0.5},
        seed=15,
    ),
    Scenario(
        "grudges",
        "Grudges",
        "While grudges are imposed, signals stay honest. From step 200 agents may drop them, and lies come.",
        {
            "memes": "grudge=walk when wronged, otherwise believe",
            "memory": 10,
            "start": "share/honest/grudge",
            "pool": "grudge",
            "events": "200:pool=+grudge",
            "agents": 200,
            "steps": 400,
        },
        seed=3,
    ),
    Scenario(
        "one-audience",
        "It comes home",
        "Friends at home and rivals abroad have one strategy for both, and a wave of lies reaches their kin.",
        {
            "audiences": "one",
            "rivalry_kin": 0.2,
            "rivalry_stranger": 1,
            "mixing": 0.3,
            "agents": 200,
            "steps": 300,
        },
        seed=15,
    ),
    Scenario(
        "invention",
        "Invention",
        "When agents invent their own rules, cooperation ends high, but most signals are no longer believed.",
        {"invention": 1},
        seed=19,
    ),
    Scenario(
        "karate-club",
        "The karate club",
        "Faspeel among the 34 members of a real club that split in two, where a habit can sweep the club.",
        {"graph": "karate", "society_attr": "club"},
        seed=7,
    ),
    Scenario(
        "fysigunkus",
        "Fysigunkus",
        "At the card tables, hurrying to end a round while ahead spreads, and cooperation falls for good.",
        {"game": "fysigunkus"},
        seed=4,
    ),
    Scenario(
        "hidden-pairs",
        "Hidden pairs",
        "Among card players who hurry when behind, hiding pairs has a vogue, large or small, and fades.",
        {"game": "fysigunkus", "start": "incurious/rush/help", "steps": 200},
        seed=17,
    ),
    Scenario(
        "both-games",
        "Both games",
        "Each agent plays both games, and whoever copies it takes its habits in both.",
        {"game": "both"},
        seed=4,
    ),
    Scenario(
        "war",
        "War",
        "At chess, with each piece out to win for itself, peace grows rare, though truces stay common.",
        {"game": "chess", "solidarity": 0, "rivalry_stranger": 1, "agents": 200, "steps": 300},
        seed=6,
    ),
    Scenario(
        "peace",
        "Peace",
        "At chess, if pieces share their side's fate and care little to win, most boards stay at peace.",
        {"game": "chess", "solidarity": 1, "rivalry": 0.2, "agents": 200, "steps": 300},
        seed=10,
    ),
    Scenario(
        "spatial-chaos",
        "Spatial chaos",
        "The prisoner's dilemma on a grid, where cooperators neither win nor die out, and never settle.",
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
