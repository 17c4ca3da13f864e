"""VNA, which NetDraw and NetLogo write: tables of nodes and ties, each under a starred heading."""

import re

from memetics.core.errors import quoted, suggestion
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.cells import is_comment
from memetics.graphs.files.source import lines_of
from memetics.graphs.network import Network, check_size

_WORD = re.compile(r'"([^"]*)"|([^\s,]+)')
_SECTIONS = ("*node data", "*node properties", "*tie data", "*tie properties")


def read_vna(text: str, place: str) -> Network:
    """The network of a VNA text. Properties only say how it is drawn, but they may name more agents."""
    builder = Builder(place)
    drawn: dict[str, str] = {}  # each node that has properties, and their line
    section, titles = "", list[str]()
    for number, line in enumerate(lines_of(text, place), 1):
        where, words = f"Line {number}", [bare or inside for inside, bare in _WORD.findall(line)]
        if not words or is_comment(line):
            continue
        if line.lstrip().startswith("*") or not section:
            section, titles = " ".join(words).lower(), []
            if section not in _SECTIONS:
                advice = suggestion(section, _SECTIONS)
                raise builder.error(where, f"VNA has no section {quoted(line.strip())}. {advice}")
        elif not titles:
            titles = words
            wanted = ["id"] if "node" in section else ["from", "to"]
            if [title.lower() for title in titles[: len(wanted)]] != wanted:
                raise builder.error(where, f"the titles here must start with {quoted(' '.join(wanted))}.")
        elif len(words) > len(titles):
            problem = (
                f"it has {len(words)} values under {len(titles)} titles. Quote a value that holds a space."
            )
            raise builder.error(where, problem)
        elif section == "*node data":
            builder.add_agent(where, words[0], dict(zip(titles[1:], words[1:], strict=False)))
        elif section == "*node properties":
            drawn[words[0]] = where
            check_size(place, agents=len(drawn))
        elif section == "*tie data":
            values = dict(zip(map(str.lower, titles), words, strict=False))
            weight = values.get("strength", values.get("weight"))
            builder.add_tie(where, values["from"], values.get("to"), weight, directed=True)
    for name, where in drawn.items():
        if not builder.declares(name):
            builder.add_agent(where, name, {})
    return builder.network()
