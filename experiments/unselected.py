"""How often `why` names a cause when nothing is selected: `python -m memetics.experiments.unselected`."""

from collections import Counter

from memetics.analysis.runs.why import why

SEEDS = range(1, 21)


def named_causes(seed: int) -> list[str]:
    """Each meme that a turn is said to need, in a default run with no selection."""
    turns = why(f"memetics:v=1&seed={seed}&selection=0").values["turns"]
    return [f"the {turn['direction']} needs {meme}" for turn in turns for meme in turn["needs"]]


if __name__ == "__main__":
    found = [named_causes(seed) for seed in SEEDS]
    print(f"A cause was named for {sum(map(bool, found))} of {len(SEEDS)} seeds.")
    for cause, count in Counter(cause for causes in found for cause in causes).most_common():
        print(f"{count}: {cause}")
