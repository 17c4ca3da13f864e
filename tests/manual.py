"""The examples on a page of the manual, and how to run them."""

import re
import shlex
from pathlib import Path

FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def examples(page):
    blocks = FENCE.findall(page.read_text("utf-8"))
    return [
        (language, title, text) for language, title, text in blocks if title or language in ("python", "sh")
    ]


def run_examples(page, cli):
    names = {"__name__": "__main__"}
    for language, title, text in examples(page):
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        else:
            for line in text.replace("\\\n", " ").splitlines():
                command, _, file = line.removeprefix("uv run ").partition(" > ")
                words = shlex.split(command, comments=True)
                if words[:1] == ["memetics"]:
                    outcome = cli(*words[1:])
                    assert outcome.code == 0, f"{line}\n{outcome.out}{outcome.err}"
                    if file:
                        Path(file.strip()).write_text(outcome.out, "utf-8")
