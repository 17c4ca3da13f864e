"""The families of generated graphs, and which sizes each can have. Arithmetic only, so it loads at once."""

from collections.abc import Callable
from fractions import Fraction
from math import floor, isqrt

from memetics.core.errors import InputError, unknown

FAMILIES = ("small-world", "scale-free", "random", "regular", "ring", "lattice", "complete")
NAMED_GRAPHS = ("karate",)
MOST_AGENTS = 2_000_000
MOST_TIES = 20_000_000
MOST_SHORTCUT_DRAWS = 100_000_000

_EVEN_DEGREE = ("small-world", "scale-free", "ring")
_LATTICE_DEGREES = (4, 8)
_SHORTEST_SIDE = 3
_FARTHEST_SEARCH = 2000


def society_sizes(agents: int, split: float) -> tuple[int, int]:
    """How many agents are in society a, and in b."""
    in_a = _rounded(agents * _as_typed(split))
    return in_a, agents - in_a


def usual_degree(family: str) -> int:
    """The degree of a family when none is given."""
    return 4 if family == "lattice" else 6


def torus_sides(size: int) -> tuple[int, int] | None:
    """The rows and columns of the most nearly square torus of `size` agents, if there is one."""
    for rows in range(isqrt(size), _SHORTEST_SIDE - 1, -1):
        if size % rows == 0:
            return rows, size // rows
    return None


def tie_count(family: str, size: int, degree: int) -> int:
    """How many ties a family makes among `size` agents."""
    if family == "complete":
        return size * (size - 1) // 2
    if family == "scale-free":
        return degree // 2 * max(size - degree // 2, 0)
    return size * degree // 2


def shortcut_draws(size: int, degree: int, rewiring: float) -> float:
    """About how often a small world draws an agent: for each shortcut, until one is not yet tied."""
    room = size - 1 - degree
    return rewiring * tie_count("small-world", size, degree) * size / room if room > 0 else 0


def swap_count(ties: int, mixing: float) -> int:
    """How many swaps give this mixing. Each makes two ties that cross."""
    return _rounded(_as_typed(mixing) * ties / 2)


def check_family(family: str, agents: int, split: float, degree: int, mixing: float) -> None:
    """Refuse a graph that cannot exist or is past the limits, naming the nearest value that would do."""
    if family not in FAMILIES:
        raise unknown("graph family", family, FAMILIES)
    if not 2 <= agents <= MOST_AGENTS:
        raise InputError(f"agents is {agents:,}, but must be from 2 to {MOST_AGENTS:,}.", parameter="agents")
    check_share("split", split)
    if family == "complete":
        _check_complete(agents)
        return
    sizes = [size for size in society_sizes(agents, split) if size]
    _check_degree(family, degree)
    if not all(_fits(family, size, degree) for size in sizes):
        raise _misfit(family, agents, split, degree, sizes)
    ties = [tie_count(family, size, degree) for size in sizes]
    if sum(ties) > MOST_TIES:
        lower = _nearest_degree(family, sizes, min(degree, 2 * MOST_TIES // agents))
        raise InputError(
            f"{agents:,} agents of degree {degree:,} make {sum(ties):,} ties, and the limit is "
            f"{MOST_TIES:,}. Use fewer agents, or degree {lower}."
        )
    if len(ties) == 2:
        _check_mixing(mixing, ties)


def check_share(name: str, value: float) -> None:
    """Refuse a share or a chance that is not from 0 to 1."""
    if not 0 <= value <= 1:
        raise InputError(f"{name} is {value}, but must be from 0 to 1.", parameter=name)


def _as_typed(share: float) -> Fraction:
    # In floats, 100 × 0.145 falls just short of 14.5 and would round the wrong way.
    return Fraction(str(float(share)))


def _rounded(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))


def _check_complete(agents: int) -> None:
    most = (1 + isqrt(1 + 8 * MOST_TIES)) // 2
    if agents > most:
        raise InputError(
            f"A complete graph of {agents:,} agents has {tie_count('complete', agents, 0):,} ties, and the "
            f"limit is {MOST_TIES:,}. Set agents to {most:,} or fewer, or choose another graph."
        )


def _check_degree(family: str, degree: int) -> None:
    if _has_degree(family, degree):
        return
    if family == "lattice":
        need, choice = "degree 4 or 8", "4" if degree <= 6 else "8"
    elif family in _EVEN_DEGREE:
        need, choice = "an even degree of 2 or more", f"{degree - 1} or {degree + 1}" if degree > 2 else "2"
    else:
        need, choice = "a degree of 1 or more", "1"
    raise InputError(
        f"degree is {degree}, but a {family} graph has {need}. The nearest is {choice}.", parameter="degree"
    )


def _has_degree(family: str, degree: int) -> bool:
    if family == "lattice":
        return degree in _LATTICE_DEGREES
    return degree >= 1 and not (family in _EVEN_DEGREE and degree % 2)


def _fits(family: str, size: int, degree: int) -> bool:
    if family == "lattice":
        return torus_sides(size) is not None
    return degree < size and not (family == "regular" and size * degree % 2)


def _misfit(family: str, agents: int, split: float, degree: int, sizes: list[int]) -> InputError:
    size = min(size for size in sizes if not _fits(family, size, degree))
    if family == "lattice":
        reason = f"they do not fill a torus with sides of {_SHORTEST_SIDE} or more"
    elif degree >= size:
        reason = "the degree must be below the size of each society"
    else:
        reason = "an odd number of agents cannot all have an odd degree"

    def will_do(count: int) -> bool:
        parts = [part for part in society_sizes(count, split) if part]
        return len(parts) == len(sizes) and all(_fits(family, part, degree) for part in parts)

    remedies = []
    if other_degree := _nearest_degree(family, sizes, degree):
        remedies.append(f"degree {other_degree}")
    enough = floor((degree + 1) / min(split, 1 - split)) if len(sizes) == 2 else degree + 1
    other_agents = _nearest(agents, will_do) or _nearest(min(enough, MOST_AGENTS), will_do)
    if other_agents and other_agents * degree <= 2 * MOST_TIES:
        remedies.append(f"agents {other_agents}")
    remedy = f"The nearest that works is {', or '.join(remedies)}." if remedies else "Change agents or split."
    return InputError(
        f"A society of {size:,} (from agents {agents} and split {split:g}) cannot form a {family} graph "
        f"of degree {degree}: {reason}. {remedy}"
    )


def _nearest_degree(family: str, sizes: list[int], degree: int) -> int | None:
    def will_do(other: int) -> bool:
        return (
            _has_degree(family, other)
            and all(_fits(family, size, other) for size in sizes)
            and sum(tie_count(family, size, other) for size in sizes) <= MOST_TIES
        )

    return _nearest(min(degree, *sizes), will_do)


def _nearest(start: int, will_do: Callable[[int], bool]) -> int | None:
    for distance in range(_FARTHEST_SEARCH):
        for number in (start - distance, start + distance):
            if 1 <= number <= MOST_AGENTS and will_do(number):
                return number
    return None


def _check_mixing(mixing: float, ties: list[int]) -> None:
    check_share("mixing", mixing)
    cap = Fraction(2 * min(ties), sum(ties))
    if mixing > float(cap):
        places = 10**3 if cap > 0.01 else 10**8
        raise InputError(
            f"mixing is {mixing:g}, but with {ties[0]:,} ties in one society and {ties[1]:,} in the other "
            f"it can be at most {floor(cap * places) / places:g}. Lower it, or bring split nearer to 0.5.",
            parameter="mixing",
        )
