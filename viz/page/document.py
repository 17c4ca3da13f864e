"""A page's style and its own small script, and the document around a root element."""

import base64
import hashlib
import html
import re
from functools import cache
from importlib.resources import files

_STATIC = files("memetics.viz.page.static")
_POLICY = (
    "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
    "script-src {scripts} 'wasm-unsafe-eval'; worker-src blob:; base-uri 'none'; form-action 'none'"
)
_DECLARATION = re.compile(r"(?<=[{;])(\s*[a-z][a-z-]*\s*:[^;{}]*?)(?:\s*!important)?\s*(?=[;}])")
# An important rule in a layer beats any of a blog's. What a script styles in its attribute keeps that style,
# and `revert-layer` keeps what the attributes `start`, `value` and `width` say.
_ARMOUR = """
.memetics-essay :where([style]:not(svg *, svg)) { all: revert; }
@layer memetics {
:where(.memetics-essay) { all: initial !important; }
:where(.memetics-essay) :where(:not([style], svg, svg *)) { all: revert !important; }
:where(.memetics-essay, .memetics-essay *)::before, :where(.memetics-essay, .memetics-essay *)::after,
:where(.memetics-essay) ::marker, :where(.memetics-essay) ::first-letter, :where(.memetics-essay) ::first-line
{ all: revert !important; }
:where(.memetics-essay) :where(ol, li)
{ counter-reset: revert-layer !important; counter-set: revert-layer !important; }
:where(.memetics-essay) :where(img) { width: revert-layer !important; }
%s
}
"""


@cache
def style(is_fragment: bool = False) -> str:
    """Every style sheet in static/. In a fragment they outweigh the styles of the page around it."""
    sheets = sorted((file for file in _STATIC.iterdir() if file.name.endswith(".css")), key=str)
    css = re.sub(r"/\*.*?\*/", "", "".join(sheet.read_text("utf-8") for sheet in sheets), flags=re.DOTALL)
    return " ".join((_ARMOUR % _DECLARATION.sub(r"\1 !important", css) if is_fragment else css).split())


def note_script() -> str:
    """Opens a note in place."""
    return re.sub(r"\n\s+", "\n", _STATIC.joinpath("notes.js").read_text("utf-8"))


def document(title: str, language: str, root: str) -> str:
    """A whole page, which may fetch nothing and runs only the scripts that it has now."""
    scripts = re.findall(r"<script>(.*?)</script>", root, re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    policy = _POLICY.format(scripts=" ".join(f"'sha256-{each}'" for each in hashes))
    return f"""<!doctype html>
<html lang="{html.escape(language)}" class="memetics-page">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title class="memetics-added">{html.escape(title)}</title>
<style>@page {{ margin: 2cm; }}</style>
</head>
<body>
{root}
</body>
</html>
"""
