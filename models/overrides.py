"""Which parts of the model an author has replaced. The fast engine would pass over any of them."""

from collections.abc import Iterable
from typing import Any

MODEL_VERBS = ("agents_learn", "agents_play", "learners_by_lot", "in_random_order")
AGENT_VERBS = ("study", "choose_model", "adopt", "mutate", "play", "settle")
OWN_VALUES = ("rivalry", "rivalry_kin", "rivalry_stranger", "selection", "mutation", "openness")


def is_authors(owner: type) -> bool:
    """Whether a model's or an agent's class is not the library's own."""
    return not owner.__module__.startswith("memetics.models.")


def overridden(owner: type, names: Iterable[str]) -> list[str]:
    """Those of a class's members that are not the library's, by subclassing or by assignment."""
    return [name for name in names if not _is_ours(getattr(owner, name))]


def _is_ours(member: Any) -> bool:
    function = member.fget if isinstance(member, property) else member
    home = getattr(function, "__globals__", {}).get("__name__", type(member).__module__)
    return home.startswith(("memetics.models.", "mesa."))
