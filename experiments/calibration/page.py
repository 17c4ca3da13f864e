"""The manual's page on calibration."""

from pathlib import Path

from memetics.analysis.writing import markdown_table
from memetics.core.errors import InputError
from memetics.experiments.calibration.results import HEADER, Calibration

OPENING, CLOSING = "<!-- results -->", "<!-- end of results -->"


def text_around_table(page: Path) -> tuple[str, str]:
    """What stands before the page's table of results, and after it."""
    text = page.read_text(encoding="utf-8") if page.is_file() else ""
    before, _, rest = text.partition(OPENING)
    _, found, after = rest.partition(CLOSING)
    if not found:
        raise InputError(f"{page} must be the manual's page, with its table between {OPENING} and {CLOSING}.")
    return before + OPENING, CLOSING + after


def rewrite(page: Path, calibration: Calibration) -> None:
    """Put the results in the page's table, and their figures in `images` beside its folder."""
    table = markdown_table([("Case", "Paper", *HEADER), *calibration.rows()])
    before, after = text_around_table(page)
    calibration.save_figures(page.parent.parent / "images")
    page.write_text(f"{before}\n\n{table}\n\n{after}", encoding="utf-8", newline="\n")
