"""`verify`: make again what a record, a token, a figure, an essay or a sweep reports, and compare."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from memetics.citations.essays import check_size, read_essay, tokens_in_file, tokens_in_text
from memetics.citations.essays.finding import Sighting
from memetics.citations.verifying.options import ALL, Options
from memetics.citations.verifying.records import verify_folder, verify_record
from memetics.citations.verifying.report import Check, Verification
from memetics.citations.verifying.sweeps import verify_sweep
from memetics.citations.verifying.tokens import verify_sightings
from memetics.core.errors import CITE, InputError
from memetics.engines.simulation import Progress
from memetics.parameters.tokens import PREFIX
from memetics.records.atomic_write import as_path
from memetics.records.folder import MANIFEST, is_record
from memetics.records.zipped import holds_record, unpack_record
from memetics.runs.resolve import find_folder, graphs_offered, is_sweep, record_of, token_of
from memetics.sweeps.axes import whole_number

__all__ = ["Check", "Verification", "verify", "verify_bytes", "verify_text"]

_PICTURES = (b"\x89PNG", b"GIF8", b"%PDF")
_GRAPHS = (".gexf", ".graphml")
_ONLY_THE_TOKEN = "Only the token in the file's metadata was checked, and not what the file shows."


def verify(
    source: Any,
    *,
    graph: Any = None,
    nodes: str | os.PathLike[str] | None = None,
    sample: int | str | None = None,
    strict: bool = False,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Verification:
    """Check a run (its folder, zip, id, token or `Run`), an essay's or a figure's file, or a sweep.

    `graph` is the file or the record of each graph that a token names by its digest. `sample` is how many of
    a sweep's runs to make again, or "all". `progress` is told the steps done and the steps in all. With
    `strict`, an essay passes only if none of its sentences is unread.
    """
    if sample not in (None, ALL):
        sample = whole_number(f"sample, unless it is {ALL},", sample, 1, 10**9)
    options = Options(graphs_offered(graph), nodes, allow_large, progress, sample, strict=strict)
    if (record := record_of(source)) is not None:
        return verify_record(record, options)
    if (token := token_of(source)) is not None:
        tidied = [found.token for found in tokens_in_text(source) if "digest=" in found.token]
        return _verify_tokens(tidied or [token], options)
    if is_sweep(source):
        return verify_sweep(source, options)
    if (file := _file_named(source)) and file.name != MANIFEST:
        return _verify_file(str(source), read_essay(file), options)
    if not is_record(folder := find_folder(source)):
        raise InputError(f"{folder} holds neither a run's record nor a sweep. For an essay, name its file.")
    return verify_folder(folder, options)


def verify_text(
    text: str,
    format: str | None = None,
    *,
    graph: Any = None,
    strict: bool = False,
    allow_large: bool = False,
    most_seconds: float | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Check an essay's text, in markdown, html, latex or plain text. Nothing in it is ever taken for a path.

    `most_seconds` is a stricter limit on the estimated time, such as a web page needs.
    """
    options = Options(graph, None, allow_large, progress, None, most_seconds, strict)
    return _verify_essay(tokens_in_text(text, format), "The text", options)


def verify_bytes(
    name: str,
    data: bytes,
    *,
    graph: Any = None,
    strict: bool = False,
    allow_large: bool = False,
    most_seconds: float | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Check an essay's, a figure's or a zipped record's bytes. The name gives only the format."""
    return _verify_file(name, data, Options(graph, None, allow_large, progress, None, most_seconds, strict))


def _file_named(source: Any) -> Path | None:
    if not isinstance(source, str | os.PathLike) or not str(source).strip():
        return None
    path = as_path(source)
    return path if os.path.isfile(path) else None  # noqa: PTH113 (it never raises)


def _verify_file(name: str, data: bytes, options: Options) -> Verification:
    check_size(name, len(data))
    if holds_record(data):
        return _verify_zipped(name, data, options)
    if name.lower().endswith(".zip"):
        raise InputError(f"{name} holds no run's record. For an essay or a sweep, unpack it first.")
    if name.lower().endswith(_GRAPHS) and (found := tokens_in_file(name, data)):  # its numbers are no prose
        return replace(verify_sightings(found, options, in_prose=False), scope=_ONLY_THE_TOKEN)
    if not (data.startswith(_PICTURES) or name.lower().endswith(".svg")):
        return _verify_essay(tokens_in_file(name, data), name, options)
    from memetics.viz.figures.metadata import tokens_in_picture

    advice = (
        "The text of a PDF is not read, so for an essay give the file that the PDF was made from."
        if data.startswith(b"%PDF")
        else "A screenshot or an edited copy loses it, so look in the caption. An unfinished sweep has none."
    )
    report = _verify_tokens(tokens_in_picture(name, data), options)
    return replace(
        report,
        nothing_found=f"Not verified: {name} has no token in its metadata. {advice}",
        scope=_ONLY_THE_TOKEN,
    )


def _verify_zipped(name: str, data: bytes, options: Options) -> Verification:
    with tempfile.TemporaryDirectory() as folder:
        unpack_record(name, data, Path(folder))
        try:
            report = verify_folder(Path(folder), options)
        except InputError as error:
            raise type(error)(str(error).replace(folder, name)) from None
    checks = (replace(check, message=check.message.replace(folder, name)) for check in report.checks)
    return replace(report, checks=tuple(checks))


def _verify_tokens(tokens: Sequence[str], options: Options) -> Verification:
    return verify_sightings([Sighting(token, 0, "") for token in tokens], options, in_prose=False)


def _verify_essay(sightings: Sequence[Sighting], name: str, options: Options) -> Verification:
    return replace(
        verify_sightings(sightings, options, in_prose=True),
        nothing_found=f"Not verified: {name} holds no token, so nothing was checked. A token starts with "
        f"{PREFIX}v=. {CITE} makes one.",
    )
