"""The ways in which a table can hold a network. This loads no NumPy, so that `--help` can list them."""

from typing import Literal, get_args

Layout = Literal["edge-list", "adjacency-list", "matrix", "two-mode", "sif"]
EDGE_LIST, ADJACENCY_LIST, MATRIX, TWO_MODE, SIF = LAYOUTS = get_args(Layout)
