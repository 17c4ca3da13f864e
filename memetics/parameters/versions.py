"""Dynamics versions. Each is a table of defaults, and a token is read against the table of its version.

A released table never changes. To add behaviour, add a parameter, and give every older table the value
that keeps things as they were. To change a default, add a table and raise `DYNAMICS`.
"""

from typing import Any

DYNAMICS = 1

# None has one meaning in every version. For `start` it is each game's own `start`; for `pool`, the memes
# that each game began with; for `degree`, the family's usual one; for one society, the value for both;
# for `conditions`, each game's usual ones.
DEFAULTS: dict[int, dict[str, Any]] = {
    1: {
        "game": "faspeel",
        "steps": 500,
        "seed": None,
        "agents": 400,
        "split": 0.5,
        "names": ("Pennies", "Nickels"),
        "graph": "small-world",
        "degree": None,
        "rewiring": 0.1,
        "mixing": 0.15,
        "graph_seed": None,
        "society_attr": None,
        "societies": None,
        "nodes": None,
        "columns": None,
        "read_as": None,
        "memes": None,
        "start": None,
        "start_a": None,
        "start_b": None,
        "pool": None,
        "audiences": "two",
        "memory": 1,
        "rivalry_kin": 0.7,
        "rivalry_stranger": 0.9,
        "rounds": 1,
        "luck": True,
        "slip": 0.0,
        "table": 3,
        "board": 8,
        "solidarity": 0.25,
        "matrix": (3.0, 0.0, 5.0, 1.0),
        "self_play": False,
        "tally": "mean",
        "target": 10,
        "match_points": 2,
        "clash_points": 1,
        "tails_points": 3,
        "hand": 9,
        "prices": (1, 2, 3),
        "goal": 22,
        "rule": "fermi",
        "order": "synchronous",
        "selection": 10.0,
        "mutation": 0.02,
        "invention": 0.0,
        "conditions": None,
        "transmission": "memeplex",
        "openness": 1.0,
        "shunning": 0.0,
        "rivalry_kin_a": None,
        "rivalry_kin_b": None,
        "rivalry_stranger_a": None,
        "rivalry_stranger_b": None,
        "openness_a": None,
        "openness_b": None,
        "events": (),
    }
}
