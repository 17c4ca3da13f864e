"""A page's modules as one script, since a page that fetches nothing cannot import them."""

import json
import re
from functools import cache
from importlib.resources import files

from memetics.engines.browser.pack import Pack

_PACKAGES = (
    "memetics.viz.page.static",
    "memetics.viz.page.live",
    "memetics.viz.drawing",
    "memetics.engines.browser",
)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(?:[\w./]*/)(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_WORKER = "WORKER_SOURCE"  # in a module, it stands for the text of the worker's own script


def runs_and_script(pack: Pack, *modules: str) -> str:
    """The last two elements of a page's root. Each module's `enliven(root, lab)` is called."""
    calls = "".join(f"modules[{json.dumps(name)}].enliven(root, lab);\n" for name in modules)
    script = (
        "(() => {\nconst root = document.currentScript.parentElement;\n"
        + bundled("lab.js", *modules).replace(_WORKER, json.dumps(bundled("worker.js")))
        + 'const lab = new modules["lab.js"].Lab(root.querySelector(".memetics-runs").textContent);\n'
        + f"{calls}}})();\n"
    )
    if re.search(r"</script|<!--", script, re.IGNORECASE):
        raise ValueError("A script would end its own element.")
    return (
        f'<script type="application/octet-stream" class="memetics-runs">{pack.as_text()}</script>\n'
        f"<script>{script}</script>"
    )


@cache
def bundled(*names: str) -> str:
    """These modules and all that they import, as entries of `modules`. They import and export by name."""
    found: dict[str, str] = {}

    def add(name: str) -> None:
        source = _source(name)
        for _, imported in _IMPORT.findall(source):
            if imported not in found:
                add(imported)
        exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        found[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    for name in names:
        add(name)
    # A blog's editor would make a paragraph of a blank line.
    return re.sub(r"\n\s+", "\n", '"use strict";\nconst modules = {};\n' + "".join(found.values()))


def _source(name: str) -> str:
    paths = (files(package).joinpath(name) for package in _PACKAGES)
    return next(path for path in paths if path.is_file()).read_text(encoding="utf-8")
