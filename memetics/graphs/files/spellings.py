"""One name, typed in several ways."""

from collections import defaultdict

import numpy as np

from memetics.core.errors import quoted
from memetics.core.phrases import counted
from memetics.graphs.names import as_text, without_zero_decimals
from memetics.graphs.network import Network

_FULL_WIDTH = {0xFF00 + offset: 0x20 + offset for offset in range(1, 0x5F)}
_PLAIN = str.maketrans("‘’“”‐‑–—", "''\"\"----", "\u00ad\u200b\u200e\u200f\u2060\ufeff") | _FULL_WIDTH


def typed_plainly(name: str) -> str:
    """A name without what word processors and web pages add: curly quotes, odd spaces, unseen marks."""
    return " ".join((name if name.isascii() else as_text(name).translate(_PLAIN)).split())


def merge_spellings(network: Network) -> None:
    """Make one agent of names that were surely meant as one, under the commonest spelling."""
    names = [as_text(name) for name in network.ids]
    if all(name.isdigit() or without_zero_decimals(name).isdigit() for name in names):
        _rename(network, [without_zero_decimals(name) for name in names])
        return
    plain = [typed_plainly(name) for name in names]
    alike = _groups([name.casefold() for name in plain])
    if not all(_is_a_word(plain[agent]) for group in alike if _differ(plain, group) for agent in group):
        alike = _groups(plain)
    uses = np.bincount(network.ends.ravel(), minlength=len(names))
    merged = []
    for group in alike:
        usual = names[max(group, key=uses.__getitem__)]
        merged += [(names[agent], usual) for agent in group if names[agent] != usual]
        for agent in group:
            names[agent] = usual
    if merged:
        odd, usual = map(quoted, merged[0])
        network.notices.append(
            f"Merged {counted(len(merged), 'other spelling')}, such as {odd} into {usual}."
        )
    _rename(network, names)
    if near := _groups([name.casefold().rstrip(".,;") for name in network.ids]):
        one, other = (quoted(network.ids[agent]) for agent in near[0][:2])
        network.notices.append(
            f"Kept apart {sum(map(len, near)):,} names that are nearly the same, such as {one} and {other}."
        )


def _groups(keys: list[str]) -> list[list[int]]:
    """The positions of each key that occurs more than once."""
    first: dict[str, int] = {}
    later = defaultdict(list)
    for position, key in enumerate(keys):
        if first.setdefault(key, position) != position:
            later[key].append(position)
    return [[first[key], *others] for key, others in later.items()]


def _differ(names: list[str], group: list[int]) -> bool:
    return any(names[agent] != names[group[0]] for agent in group)


def _is_a_word(name: str) -> bool:
    """Case is a slip in "ANN" and "ann lee", but tells agents apart in codes such as "a", "aB" and "x7"."""
    usual_case = all(word.islower() or word.isupper() or word[0].isupper() for word in name.split())
    return len(name) > 1 and usual_case and not any(map(str.isdigit, name))


def _rename(network: Network, names: list[str]) -> None:
    position: dict[str, int] = {}
    same = np.array([position.setdefault(name, len(position)) for name in names], np.int32)
    network.ids, network.ends = list(position), same[network.ends]
