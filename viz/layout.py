"""Where each agent is drawn. Neighbours lie near each other, so that an outbreak looks like a patch."""

import numpy as np
from numpy.typing import NDArray

from memetics.graphs.families import torus_sides
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import is_family

Points = NDArray[np.float64]  # (point, 2)
Ties = NDArray[np.int32]

_STRAIT = 0.3  # the gap between the societies, where the larger has radius 1
_MOST_FOR_FORCES = 600  # agents; forces cost the square of their number
_FORCE_ROUNDS = 120
_SMOOTHING_WORK = 4_000_000  # ties times rounds
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def positions(graph: SocialGraph, parameters: Parameters) -> NDArray[np.float32]:
    """Each agent's (x, y), centred in the unit square, society a on the left. Draw both axes to one scale."""
    society = np.zeros(graph.agents, np.int8) if graph.society is None else graph.society
    family = parameters.graph if is_family(parameters.graph) else None
    if family is None and graph.agents <= _MOST_FOR_FORCES:
        return _in_unit_square(_by_forces(graph.ties, society))
    points = np.zeros((graph.agents, 2))
    largest = np.bincount(society).max()
    left = 0.0
    for side in np.unique(society):
        members = society == side
        island = _island(family, int(members.sum()), graph.ties, members) * np.sqrt(members.sum() / largest)
        island[:, 0] += left - island[:, 0].min()
        left = island[:, 0].max() + _STRAIT
        points[members] = island
    return _in_unit_square(points)


def _in_unit_square(points: Points) -> NDArray[np.float32]:
    low, high = points.min(axis=0), points.max(axis=0)
    return np.clip(0.5 + (points - (low + high) / 2) / ((high - low).max() or 1), 0, 1).astype(np.float32)


def _island(family: str | None, size: int, ties: Ties, members: NDArray[np.bool_]) -> Points:
    """One society's agents, round the origin and about 1 from it at most."""
    if family == "lattice" and (sides := torus_sides(size)):
        row, column = np.divmod(np.arange(size), sides[1])
        return np.column_stack([column - (sides[1] - 1) / 2, row - (sides[0] - 1) / 2]) * 2 / np.sqrt(size)
    seats = _sunflower(size)
    if family == "complete":
        return seats
    if family in ("small-world", "ring"):
        return seats[np.argsort(_along_loop(seats), kind="stable")]
    number = np.cumsum(members) - 1
    return _gathered(seats, number[ties[members[ties[:, 0]] & members[ties[:, 1]]]])


def _sunflower(size: int) -> Points:
    """Evenly spaced points in the unit disc, from its centre outwards."""
    turn = np.arange(size) * _GOLDEN_ANGLE
    return np.sqrt((np.arange(size) + 0.5) / size)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])


def _along_loop(seats: Points) -> NDArray[np.int64]:
    """How far each seat lies along a closed space-filling curve: a Hilbert curve through each quadrant."""
    side = 1 << max(len(seats).bit_length() // 2 + 1, 2)
    square = np.abs(seats) * (np.hypot(*seats.T) / np.abs(seats).max(axis=1))[:, None]
    across, along = np.minimum(square * side, side - 1).astype(np.int32).T
    right, upper = (seats >= 0).T
    distance = _hilbert(along, across, side)
    distance = np.where(right == upper, side * side - 1 - distance, distance)
    quadrant = np.where(right, 3 - upper, upper)
    return quadrant * side * side + distance


def _hilbert(x: NDArray[np.int32], y: NDArray[np.int32], side: int) -> NDArray[np.int64]:
    """The distance along the Hilbert curve that runs from (0, 0) to (side - 1, 0)."""
    distance = np.zeros(len(x), np.int64)
    half = side // 2
    while half:
        right, upper = (x & half) > 0, (y & half) > 0
        distance += half * half * ((3 * right) ^ upper)
        x, y = (np.where(right & ~upper, side - 1 - axis, axis) for axis in (x, y))
        x, y = np.where(upper, x, y), np.where(upper, y, x)
        half //= 2
    return distance


def _gathered(seats: Points, ties: NDArray[np.int64]) -> Points:
    """The seats, dealt out again and again so that each agent moves towards its neighbours."""
    size = len(seats)
    agent, neighbour = np.concatenate([ties, ties[:, ::-1]]).T
    weight = np.bincount(agent, minlength=size) + 1
    places = seats[_in_strips(seats)]
    points = seats.copy()
    for _ in range(int(np.clip(_SMOOTHING_WORK // (3 * len(ties) + 10 * size), 1, 24))):
        for _ in range(3):
            sums = np.column_stack([np.bincount(agent, axis[neighbour], size) for axis in points.T])
            points = (points + sums) / weight[:, None]
        # Without this, the two axes would come to say the same thing.
        points -= points.mean(axis=0)
        x, y = points.T
        y -= x * (x * y).sum() / ((x * x).sum() or 1)
        points[_in_strips(points)] = places
    return points


def _in_strips(points: Points) -> NDArray[np.intp]:
    """The points in order: by upright strips that hold equal numbers, and upwards in each."""
    strip = np.empty(len(points), np.int64)
    strip[np.argsort(points[:, 0], kind="stable")] = np.arange(len(points)) // int(np.sqrt(len(points)))
    return np.lexsort((points[:, 1], strip))


def _by_forces(ties: Ties, society: NDArray[np.int8]) -> Points:
    """Fruchterman and Reingold's layout, with each society drawn towards its own side."""
    size = len(society)
    home = (2.0 * society - 1) * 0.9 * (society.min() != society.max())
    start = _gathered(_sunflower(size), ties.astype(np.int64))
    points = (0.5 * (start[:, 0] + 1j * start[:, 1]) + home).astype(np.complex64)
    spacing = 1.3 / np.sqrt(size)
    one, other = ties.T
    stiffness = (
        np.where(society[one] == society[other], 1.0, 0.2) * min(size / max(len(ties), 1), 1) / spacing
    )
    for heat in np.linspace(0.15, 0.005, _FORCE_ROUNDS):
        apart = points[:, None] - points
        force = spacing**2 * (apart / (apart.real**2 + apart.imag**2 + 1e-6)).sum(axis=1) + 2 * (
            home - points
        )
        pull = (points[other] - points[one]) * np.abs(points[other] - points[one]) * stiffness
        np.add.at(force, one, pull)
        np.add.at(force, other, -pull)
        points += force * np.minimum(heat / (np.abs(force) + 1e-9), 0.2)
    return np.column_stack([points.real, points.imag]).astype(np.float64)
