"""A laboratory for how cooperation and deception spread through two societies."""

import sys
from importlib import import_module
from typing import Any

from memetics.old_paths import OldPaths, by_old_name

__version__ = "1.1.0"

# Each public name, and the module that has it or is it. They load on first use, to keep the import quick.
_HOMES = {
    "run": "memetics.api",
    "load": "memetics.api",
    "Run": "memetics.api",
    "Notice": "memetics.core.errors",
    "cite": "memetics.citations.citing",
    "compare": "memetics.citations.comparing",
    "verify": "memetics.citations.verifying",
    "verify_text": "memetics.citations.verifying",
    "verify_bytes": "memetics.citations.verifying",
    "publish": "memetics.citations.publishing",
    "publish_bytes": "memetics.citations.publishing",
    "InputError": "memetics.core.errors",
    "Game": "memetics.games.interface",
    "Locus": "memetics.games.interface",
    "Measure": "memetics.games.interface",
    "Meme": "memetics.games.interface",
    "FASPEEL": "memetics.games.faspeel.game",
    "duel": "memetics.games.faspeel.duels",
    "best_player": "memetics.games.faspeel.best",
    "exact_table": "memetics.games.faspeel.tables",
    "table": "memetics.games.fysigunkus.series",
    "board": "memetics.games.chess.series",
    "SocialGraph": "memetics.graphs.social",
    "read_graph": "memetics.graphs.files",
    "new_game": "memetics.games.own",
    "analyse": "memetics.analyse",
    "Parameters": "memetics.parameters.schema",
    "SocietyModel": "memetics.models.society",
    "Citizen": "memetics.models.citizen",
    "Simulation": "memetics.engines.simulation",
    "prospects": "memetics.runs.prospects",
    "sweep": "memetics.sweeps.running",
    "load_sweep": "memetics.sweeps.results",
    "fixation": "memetics.engines.fixation",
    "calibrate": "memetics.experiments.calibration.running",
}

__all__ = list(_HOMES)

sys.meta_path.insert(0, OldPaths())


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        return by_old_name(__name__, name)
    home = import_module(_HOMES[name])
    return home if home.__name__ == f"{__name__}.{name}" else getattr(home, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
