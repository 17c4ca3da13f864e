"""HTML tags that change what a sentence asserts: they quote it, strike it out, hide it or draw in it."""

import re

from memetics.citations.essays.passages import DOUBT, DOUBT_END

_AROUND = ("s", "del", "strike", "q", "blockquote", "sub", "svg", "math", "object", "template", "noscript")
_DRAWN = ("img", "embed", "input")
_EMPTY = (*_DRAWN, "br", "hr", "wbr", "meta", "link", "col", "source", "area")
_LOOKS = re.compile(r"line-through|display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDDEN = re.compile(r"(?<![\w-])hidden(?![\w-])(?![^=]*[\"'])", re.IGNORECASE)
STYLE_RULE = re.compile(r"(?<=[{}>])([^{}<>]{1,500}+)\{([^{}]{0,2000}+)\}")
_CLASS = re.compile(r"""\bclass\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


class Doubts:
    """Gives the marks that stand for each tag of one page, in their order."""

    def __init__(self, page: str) -> None:
        rules = STYLE_RULE.findall(page) if _LOOKS.search(page) else ()
        self._classes = {
            name
            for selector, looks in rules
            if _LOOKS.search(looks)
            for name in re.findall(r"\.([\w-]+)\s*(?:,|$)", selector)
        }
        self._open: dict[str, list[bool]] = {}  # by name: whether each open tag is in doubt

    def start(self, name: str, whole: str) -> str:
        """`whole` is the tag as it was written, with its attributes."""
        if name in _EMPTY or whole.endswith("/>"):
            return (DOUBT + DOUBT_END) * (name in _DRAWN)
        classes = {word for found in _CLASS.findall(whole) for word in "".join(found).split()}
        is_doubt = name in _AROUND or bool(
            _LOOKS.search(whole) or _HIDDEN.search(whole[:2000]) or classes & self._classes
        )
        self._open.setdefault(name, []).append(is_doubt)
        return DOUBT * is_doubt

    def end(self, name: str) -> str:
        """A tag that was never opened closes nothing."""
        return DOUBT_END * self._open[name].pop() if self._open.get(name) else ""
