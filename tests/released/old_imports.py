"""For a fresh Python: import release 1's modules in each way that a program can, and ask for its routes."""

import json
import pickle
import sys
from importlib import import_module
from pathlib import Path
from runpy import run_path

import memetics
from memetics.old_paths import present_path

HERE = Path(__file__).parent
STORED = json.loads((HERE / "release-1" / "public.json").read_text("utf-8"))

if __name__ == "__main__":
    assert memetics.models.simulation.Simulation is memetics.Simulation  # as attributes, with no import
    assert memetics.experiments.sweeps.reading is import_module("memetics.experiments.sweeps.reading")
    assert set(STORED["routes"]) <= set(run_path(str(HERE / "surface.py"))["routes"]())
    for old in STORED["modules"]:
        parent, _, last = old.rpartition(".")
        names = {}
        exec(
            f"from {parent} import {last} as taken\nimport {old} as bound\nimport {old}\ndotted = {old}",
            names,
        )
        module = import_module(present_path(old) or old)
        assert all(names[way] is module for way in ("taken", "bound", "dotted")), old
        assert sys.modules[old] is module and module.__spec__.name == module.__name__, old
    for home, name in STORED["classes"].values():
        assert isinstance(pickle.loads(f"c{home}\n{name}\n.".encode()), type)
    print(memetics.__file__)
