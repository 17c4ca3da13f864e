"""`publish`: an essay as one web page, in which each cited number opens to its evidence.

`formats` and `cleaning` make a safe tree of the essay, `footnotes` and `cited` find its notes and tokens,
`linking` numbers them, `notes` words them, and `page` puts it all together.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from memetics.citations.essays import read_essay, tokens_in_file, tokens_in_text
from memetics.citations.publishing.draft import Draft
from memetics.citations.publishing.formats import as_html, check_format
from memetics.citations.publishing.page import holds_page, is_page, what_was_checked
from memetics.citations.verifying.options import Options
from memetics.citations.verifying.report import FAILED, UNREAD, Check, Verification
from memetics.citations.verifying.tokens import Verifier
from memetics.core.errors import SHARE_GRAPH, InputError, option, quoted
from memetics.core.phrases import counted
from memetics.engines.simulation import Progress
from memetics.records.atomic_write import AnyPath, as_path, keep_aside, whole_file
from memetics.records.folder import file_to_write
from memetics.records.wording import printable
from memetics.runs.resolve import graphs_offered

__all__ = ["NotPublishedError", "Publication", "publish", "publish_bytes"]

_UNREAD = "An unread sentence is no fault: it is in your own words. Compare each with what its token says."


class NotPublishedError(InputError):
    """The essay did not pass `verify`, whose findings are `report`."""

    report: Verification
    faults: list[Check]  # those of its checks that did not pass


@dataclass(frozen=True, repr=False)
class Publication:
    """A page, and what its author should know about it."""

    html: str
    report: Verification  # of the essay
    notices: tuple[str, ...] = ()  # what was left out or moved
    path: Path | None = None

    def as_dict(self) -> dict[str, Any]:
        """What `memetics publish --json` prints."""
        facts = {"file": self.path and str(self.path), "bytes": len(self.html.encode())}
        return {"ok": True, **facts, "notices": self.notices, "verification": self.report.as_dict()}

    @property
    def doubts(self) -> list[Check]:
        """What could not be checked, or has a sentence that was not read."""
        return [check for check in self.report.listed if not check.ok or check.wording == UNREAD]

    @property
    def summary(self) -> str:
        """What was confirmed and what was not, as the page says it."""
        return " ".join(what_was_checked(self.report))

    def __str__(self) -> str:
        size = f"{-(-len(self.html.encode()) // 1000):,} kB"
        where = f"Wrote {self.path} ({size})" if self.path else f"The page has {size}."
        said = [f"The page tells its readers: {self.summary}"] * bool(self.report.checks)
        unread = [_UNREAD] * any(check.wording == UNREAD for check in self.doubts)
        return "\n".join([*unread, *map(str, self.doubts), *said, where])

    def __repr__(self) -> str:
        return "\n".join([*(f"Notice: {notice}" for notice in self.notices), str(self)])


def publish(
    essay: AnyPath,
    to: AnyPath | None = None,
    *,
    fragment: bool = False,
    graph: Any = None,
    nodes: AnyPath | None = None,
    share_graph: bool = False,
    strict: bool = False,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Publication:
    """Verify an essay's file, and write it as a web page: by default beside it, with the ending .html.

    A `fragment` is for pasting into a blog. `graph` and `nodes` are as for `verify`. A page holds the graph,
    with its agents' names, and so needs `share_graph`. With `strict`, no sentence may be unread.
    """
    if not (source := as_path(essay)).is_file():
        raise InputError(f"There is no file {quoted(essay)}. Name the essay's file, such as essay.md.")
    path = _page_to_write(source, to)
    options = Options(graphs_offered(graph), nodes, allow_large, progress, strict=strict)
    made = _publication(str(source), read_essay(source), source.parent, fragment, share_graph, options)
    with whole_file(path) as file:
        file.write(made.html.encode())
        file.flush()
        is_other = path.exists() and path.stat().st_size and not is_page(path.read_bytes())
        kept = [f"{path} held something else, which is kept as {keep_aside(path)}."] if is_other else []
    return replace(made, path=path, notices=(*made.notices, *kept))


def publish_bytes(
    name: str,
    data: bytes,
    *,
    fragment: bool = False,
    graph: Any = None,
    share_graph: bool = False,
    strict: bool = False,
    allow_large: bool = False,
    most_seconds: float | None = None,
    progress: Progress | None = None,
) -> Publication:
    """The same for an essay from a stranger: it reads and writes no file. The name gives only the format."""
    options = Options(graph, None, allow_large, progress, None, most_seconds, strict)
    return _publication(name, data, None, fragment, share_graph, options)


def _page_to_write(source: Path, to: AnyPath | None) -> Path:
    path = file_to_write(source.with_suffix(".html") if to is None else to, "essay.html")
    if path.exists() and path.samefile(source):
        other = option("to", f"{source.stem}-published.html")
        raise InputError(
            f"{path} is the essay itself, which is never overwritten. Name another, as in {other}."
        )
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A page's name ends in .html, and {path} does not.")
    return path


def _publication(
    name: str, data: bytes, folder: Path | None, is_fragment: bool, share_graph: bool, options: Options
) -> Publication:
    check_format(name, data)
    if holds_page(data):
        raise InputError(f"{name} is a published page already. Publish the essay that it was made from.")
    sightings, notices = tokens_in_file(name, data), list[str]()
    page = "memetics-" + hashlib.sha256(data).hexdigest()[:8]
    draft = Draft(name, as_html(name, data, notices), folder, page, notices)
    verifier = Verifier(options)
    named = verifier.read([*sightings, *draft.sightings()])
    if not share_graph and any(evidence.has_own_graph() for evidence in named):
        raise InputError(
            f"{name} cites a run on your own graph. The page would hold that graph, so anyone who has the "
            f"page could read its ties and its agents' names. {SHARE_GRAPH}"
        )
    report = _passed(name, verifier.verify(sightings))
    draft.finish(verifier.backings, options.graph, options.nodes)
    # What the page says of itself is what `verify` finds in the page.
    title = PurePath(name).stem
    own = verifier.verify(tokens_in_text(draft.written(report, title, is_fragment), "html"))
    if fault := next((check for check in own.checks if check.status == FAILED), None):
        raise InputError(
            printable(
                f"{name} is not published: as the page would show it, the citation of {quoted(fault.token)} "
                f"does not pass. {fault.message} Look for markup in or around that token."
            )
        )
    text = draft.written(own, title, is_fragment)
    shown = {check.token for check in own.checks}
    for place in dict.fromkeys(each.place for each in sightings if each.token not in shown):
        notices.append(f"The token at {place} is left out: it is in nothing that the page shows.")
    for token, why in draft.unrepeated.items():
        place = next((f" at {each.place}" for each in sightings if each.token == token), "")
        notices.append(f"The token{place} is marked as checked at publication only. {why}")
    if not sightings:
        notices.append(f"{name} holds no token, so nothing was checked.")
    return Publication(text, report, tuple(dict.fromkeys(map(printable, notices))))


def _passed(name: str, report: Verification) -> Verification:
    faults = [
        check
        for check in report.listed
        if check.status == FAILED or (report.strict and (not check.ok or check.wording == UNREAD))
    ]
    if not faults:
        return report
    lead = printable(f"{name} is not published, since {counted(len(faults), 'citation')} did not pass.")
    error = NotPublishedError("\n".join([lead, *map(str, faults)]))
    error.report, error.faults = report, faults
    raise error
