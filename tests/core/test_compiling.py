import shutil
import subprocess
import sys
from pathlib import Path

import memetics

KERNEL = """
from memetics.core.compiling import compiled
from memetics.games.faspeel.house import PUBLISHED
from memetics.games.faspeel.rules import HEADS, Luck, Player, bump

def score_of_a_match():
    player = Player(HEADS, HEADS, HEADS, HEADS, 0, False, False)
    return bump(player, player, Luck(0, 0, False), PUBLISHED)[0].score

print(compiled(score_of_a_match)())
"""


def test_a_second_process_compiles_nothing_and_an_edited_rule_takes_effect(tmp_path):
    library = tmp_path / "memetics"
    unneeded = shutil.ignore_patterns("__pycache__", "models", "viz", "experiments")
    shutil.copytree(Path(memetics.__file__).parent, library, ignore=unneeded)
    (library / "trial.py").write_text(KERNEL, encoding="utf-8")

    def run():
        done = subprocess.run(
            [sys.executable, "-c", "import memetics.trial"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        )
        return done.stdout.strip(), done.stderr.count("Compiling")

    assert run() == ("2", 1)
    assert run() == ("2", 0)
    rules = library / "games" / "faspeel" / "rules.py"
    rules.write_text(rules.read_text("utf-8").replace("points = house.match_points", "points = 5"), "utf-8")
    assert run() == ("5", 1)
