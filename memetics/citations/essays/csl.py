"""CSL's JSON, as a reference manager keeps it. An item's token backs the first sentence of its note."""

import json
import re

from memetics.citations.essays.passages import Passage, reference, without_marks

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_PIECE = re.compile(rf"[{{}}]|(?:({_STRING})\s*+:\s*+)?({_STRING})")
_SPAN = re.compile(r'<span class="nocase">|</span>')


def is_csl(text: str) -> bool:
    """Whether it is JSON, and a list of items that each have a type."""
    if not re.match(r"\s*\[\s*\{", text):
        return False
    try:
        return all(isinstance(item, dict) and "type" in item for item in json.loads(text))
    except (ValueError, RecursionError):
        return False


def read_csl(text: str) -> list[Passage]:
    """Each field's text. The genre, which holds the token, is a note."""
    passages = []
    line, done, depth, item = 1, 0, 0, 0
    for piece in _PIECE.finditer(text):
        line, done = line + text.count("\n", done, piece.start()), piece.start()
        if not piece[2]:
            item += depth == 0
            depth += 1 if piece[0] == "{" else -1
            continue
        words, label = _SPAN.sub("", without_marks(json.loads(piece[2]))).replace("\n", " "), f"\0item {item}"
        mark = reference(label) * (piece[1] == '"note"')
        passages.append(Passage(mark + words, line, label if piece[1] == '"genre"' else None))
    return passages
