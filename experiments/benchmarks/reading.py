"""Reading a million ties, beside `networkx.read_edgelist`. The aim is at most twice its time."""

import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np

from memetics.core.randomness import branches
from memetics.graphs.files import read_graph
from memetics.graphs.supplied import from_networkx

AGENTS = 200_000
TIES = 1_000_000


def measure() -> dict[str, float]:
    """The seconds that each reader takes over the same file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ties.txt")
        ends = (branches(1, 2 * TIES) % AGENTS).reshape(-1, 2).tolist()
        path.write_text("".join(f"n{one} n{other}\n" for one, other in ends), encoding="utf-8")
        del ends
        started = time.perf_counter()
        ours = read_graph(path)
        between = time.perf_counter()
        theirs = nx.read_edgelist(path)
        ended = time.perf_counter()
    expected = from_networkx(theirs)
    if ours.names != expected.names or not np.array_equal(ours.ties, expected.ties):
        raise RuntimeError("The two readers disagree about the file.")
    return {"ours": between - started, "networkx": ended - between}
