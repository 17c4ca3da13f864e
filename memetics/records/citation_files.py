"""A citation as a file of its own. The file may be someone's essay, so what it held is never lost."""

from pathlib import Path

from memetics.core.errors import InputError
from memetics.records.atomic_write import AnyPath, keep_aside, whole_file
from memetics.records.folder import file_to_write

_STYLES = {".html": "html", ".htm": "html", ".bib": "bibtex", ".json": "csl"}
_NOT_TEXT = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".gif", ".png", ".svg")


def check_citation_file(file: AnyPath) -> Path:
    """Refuse a file that no citation could be written to."""
    path = file_to_write(file, "essay.md")
    if path.suffix.lower() in _NOT_TEXT:
        raise InputError(
            f"A citation is plain text, and {path} would not open. Write it to a file such as "
            f"{path.with_suffix('.md')}, and paste it from there."
        )
    return path


def usual_style(path: Path | None) -> str:
    """The style that goes with a file's ending."""
    return _STYLES.get(path.suffix.lower() if path else "", "markdown")


def save_citation(text: str, path: Path) -> Path | None:
    """Write a citation in UTF-8. If the file held anything else, gives the name under which that is kept."""
    data = f"{text}\n".encode()
    size = path.stat().st_size if path.exists() else 0
    if size == len(data) and path.read_bytes() == data:
        return None
    with whole_file(path) as file:
        file.write(data)
        file.flush()
        return keep_aside(path) if size else None
