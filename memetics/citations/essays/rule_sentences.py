"""Finding the sentences in which a citation gives a meme's rule."""

import re

from memetics.citations.essays.splitting import Sentence

QUOTE = r"(?:``|''|[“”\"‘’'`])"
NAME = rf"{QUOTE}?(?P<name>\w{{1,60}}+){QUOTE}?"
GIVES_RULE = re.compile(rf"\bmeme {NAME} has (?:in turn )?the rules?\b", re.IGNORECASE)
RULE_IN_SETTINGS = re.compile(
    rf"(?:\bmemes? |\), |\) and ){QUOTE}(\w{{1,60}}+){QUOTE} \(([^()]{{1,2000}}+)\)"
)
_SETTINGS = re.compile(r"; changed from the defaults: |^The second side is the same ")


def gives_rule(sentence: Sentence) -> bool:
    """Whether it is in one of the forms in which a citation gives a rule."""
    text = sentence.text.replace("*", "")
    return sentence.is_prose and bool(
        GIVES_RULE.search(text) or (_SETTINGS.search(text) and RULE_IN_SETTINGS.search(text))
    )
