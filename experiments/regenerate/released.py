"""The runs in tests/released/, which every later version must repeat. These lists may only grow."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkx as nx

from memetics.citations.citing import citation
from memetics.games.faspeel.duels import duel
from memetics.parameters.schema import Parameters
from memetics.records.folder import save_record
from memetics.records.record import Record
from memetics.runs.simulate import simulate
from memetics.sweeps.running import sweep

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "released"

_SMALL = {"seed": 11, "agents": 50, "steps": 12, "mutation": 0.1}
_MIXED = {**_SMALL, "start": "random"}
_LIAR, _SHARER = "edge/bluff/believe", "share/honest/believe"
# A digest covers memes, ties and counts. Payoffs are held to account by a claim.
_CLAIMS = ("payoff@mean", "cooperation@end")
_DECIMALS = 9

_RUNS: dict[str, dict[str, Any]] = {
    "defaults": {"seed": 7},
    "fysigunkus": {**_SMALL, "game": "fysigunkus"},
    "fysigunkus at large tables": {**_MIXED, "game": "fysigunkus", "table": 6, "tally": "total"},
    "both games": {**_MIXED, "game": "both"},
    "matrix": {**_SMALL, "game": "matrix", "matrix": "1,-0.25,1.5,0", "self_play": True},
    **{
        f"{graph} graph": {**_MIXED, "graph": graph}
        for graph in ("small-world", "scale-free", "random", "regular", "ring", "lattice", "complete")
    },
    "dense random graph": {**_MIXED, "graph": "random", "degree": 18},
    "dense regular graph": {**_MIXED, "graph": "regular", "degree": 18},
    "lattice of degree 8": {**_MIXED, "graph": "lattice", "degree": 8, "split": 1},
    "karate club": {**_MIXED, "graph": "karate", "society_attr": "club"},
    "unequal societies": {**_MIXED, "split": 0.3, "mixing": 0.4, "rewiring": 0.5, "names": "Käse & Co,~B~"},
    **{
        f"rule {rule}": {**_MIXED, "rule": rule, "openness": 0.5}
        for rule in ("fermi", "best", "proportional", "death-birth", "birth-death", "conform")
    },
    **{
        f"matrix, {rule} in random order": {
            **_SMALL,
            "game": "matrix",
            "rule": rule,
            "order": "random",
            "selection": 0.5,
        }
        for rule in ("fermi", "best", "proportional", "death-birth", "birth-death", "conform")
    },
    "random order": {**_MIXED, "order": "random", "tally": "total", "selection": 2},
    "luck off": {**_MIXED, "luck": False, "shunning": 0.5, "rounds": 2},
    "slips and rounds": {**_MIXED, "slip": 0.1, "rounds": 3, "rivalry_kin": 0.3, "rivalry_stranger": 1},
    "shunning": {**_MIXED, "shunning": 0.5},
    "meme by meme": {**_MIXED, "transmission": "meme", "pool": "spoil,share,-walk"},
    "each society its own": {
        **_SMALL,
        "start_a": f"0.7:{_SHARER},0.3:{_LIAR}+guard/babble/once",
        "start_b": f"{_SHARER}/crossed",
        "rivalry_kin_a": 0.1,
        "rivalry_kin_b": 1,
        "rivalry_stranger_a": 0.2,
        "rivalry_stranger_b": 0.6,
        "openness_a": 0.1,
        "openness_b": 0.8,
    },
    "events that set": {**_MIXED, "events": "0:mutation=0.3;4:rivalry=0.1:rule=best;8:shunning=1:slip=0.2"},
    **{
        f"plant by {where}": {
            **_SMALL,
            "graph": "scale-free",
            "events": f"3:plant={_LIAR}:count=6:where={where}",
        }
        for where in ("lot", "hubs", "cluster", "border")
    },
    "zealots in one society": {
        **_SMALL,
        "events": f"0:plant={_LIAR}:count=5:society=b:zealots;6:plant=random:count=40",
    },
    "plant by number": {**_SMALL, "events": f"2:plant={_LIAR}+{_SHARER}:agents=0,7,49"},
    "plant by name": {**_SMALL, "graph": "karate", "events": f"2:plant={_LIAR}:named=0,33:zealots"},
    "payoffs overwritten": {**_MIXED, "events": "5:payoff=9:agents=1,2,3"},
}
_SWEEPS: dict[str, dict[str, Any]] = {
    "grid": {"vary": {"rivalry": "0:1:4", "rule": ["fermi", "best"]}},
    "cases": {"cases": [{"name": "kind", "rivalry": 0}, {"name": "liars", "start": _LIAR}]},
    "hypercube": {"design": "hypercube", "samples": 3, "vary": {"rivalry": "0:1", "selection": "1:100:log"}},
    "sobol": {"design": "sobol", "samples": 2, "vary": {"rivalry": "0:1", "mutation": "0:0.5"}},
}


def regenerate() -> None:
    """Rewrite tokens.txt, the records and the sweep, and say how many tokens changed."""
    lines = [f"{label}: {token}" for label, token in _tokens()]
    file = FOLDER / "tokens.txt"
    earlier = set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()
    file.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"{len(lines)} tokens. Of those that were stored before, {len(earlier - set(lines))} changed.")
    for name, record in _records().items():
        shutil.rmtree(FOLDER / "records" / name, ignore_errors=True)
        save_record(record, FOLDER / "records" / name)
    shutil.rmtree(FOLDER / "sweep", ignore_errors=True)
    plan = {"fixed": {"agents": 20, "steps": 4}, "replicates": 2, "vary": {"rivalry": [0.2, 0.8]}}
    sweep(plan, out=FOLDER / "sweep", workers=1, figures=False)
    (FOLDER / "sweep" / ".lock").unlink(missing_ok=True)


def _record(**values: Any) -> Record:
    return simulate(Parameters(**values)).record()


def _records() -> dict[str, Record]:
    tiny = {**_MIXED, "agents": 20, "steps": 4}
    return {
        "faspeel": _record(**tiny, shunning=0.5),
        **{game: _record(**tiny, game=game) for game in ("fysigunkus", "matrix", "both")},
        "own-graph": _record(**tiny, graph=nx.florentine_families_graph()),
    }


def _tokens() -> Iterator[tuple[str, str]]:
    def token(source: Any, claims: tuple[str, ...] = _CLAIMS, **options: Any) -> str:
        return citation(source, claims, decimals=_DECIMALS, **options).token

    for label, values in _RUNS.items():
        yield label, token(_record(**values))
    first, second = _record(**_MIXED), _record(**_MIXED, rivalry=0.2)
    kinds = ("guard/a/kin@3-9", "bluff@late", "deception@peak", "trust_b@low:2-8", "lying_across@peak-step")
    yield "each kind of claim", token(first, kinds)
    yield "comparison", token(first, versus=second)
    yield "comparison over seeds", token(first, _CLAIMS[:1], versus=second, replicates=3)
    yield "mean over seeds", token(first, _CLAIMS[:1], replicates=3)
    yield "exact duel", token(duel(_LIAR, "guard/babble/once", exact=True), ("win_a", "bumps"))
    yield "played duel", token(duel(_LIAR, _SHARER, 200, seed=3, slip=0.1), ("win_a", "lies"))
    for design, settings in _SWEEPS.items():
        with tempfile.TemporaryDirectory() as folder:
            plan = {"fixed": {"agents": 20, "steps": 4}, "replicates": 2, **settings}
            yield f"{design} sweep", token(sweep(plan, out=Path(folder) / "sweep", workers=1), ())
