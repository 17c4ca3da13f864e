"""`cite`: a citation of a run, a comparison, a duel or a sweep, with a token that lets a reader check it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

from memetics.citations.comparing import Comparison, trial_of
from memetics.citations.evidence import read_evidence
from memetics.citations.evidence.duels import DuelEvidence
from memetics.citations.evidence.interface import Evidence, Results, digest_of
from memetics.citations.evidence.sweep_folders import cited_sweep
from memetics.core.errors import InputError
from memetics.engines.cost import check_cost
from memetics.engines.simulation import Progress
from memetics.games.faspeel.duels import Duel
from memetics.parameters.tokens import names_own_code, read_parts
from memetics.records.citation_formats import Citation, read_style
from memetics.records.claim_words import as_sentence
from memetics.records.claims import Claim, settled_value
from memetics.records.numbers import MOST_DECIMALS, decimals_of
from memetics.records.wording import printable
from memetics.runs.resolve import MismatchError, is_sweep, mismatch_in_words, token_of
from memetics.runs.run_cache import RunCache
from memetics.sweeps.axes import whole_number

Claims = Iterable[str | Claim] | str


def cite(source: Any, style: str = "markdown", claims: Claims = (), **options: Any) -> str:
    """A citation in markdown, link, html, apa, bibtex or csl. See `citation` for the sources and options."""
    read_style(style)
    return citation(source, claims, **options).written(style)


def citation(
    source: Any,
    claims: Claims = (),
    *,
    versus: Any = None,
    replicates: int | None = None,
    cell: Mapping[str, Any] | str | None = None,
    decimals: int | None = None,
    graph: Any = None,
    nodes: Any = None,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Citation:
    """The citation of a run (a `Run`, a folder, an id or a token), a comparison, a duel or a sweep.

    `claims`, such as "cooperation@160", get a sentence with their values, which the token carries. `versus`
    is a second run to compare with. With `replicates` the claims are means over that many seeds. `cell`
    chooses one cell of a sweep by its varied values, and `versus` is then another cell.
    """
    texts = [str(claim) for claim in ([claims] if isinstance(claims, str | Claim) else claims)]
    if decimals is not None:
        decimals = whole_number("decimals", decimals, 0, MOST_DECIMALS)
    parts = read_parts(token) if (token := token_of(source)) else None
    if parts and not texts and versus is None and replicates is None:
        texts = list(parts.claims)
    cache, digest = RunCache(progress), None
    if is_sweep(source):
        _refuse("a sweep, which has its own", replicates=replicates)
        evidence, digest, texts = cited_sweep(source, cell, versus, texts)
    elif isinstance(source, Comparison | Duel) or (parts and parts.kind != "run"):
        _refuse("a comparison, a mean or a duel", versus=versus, replicates=replicates, cell=cell)
        if parts:
            evidence, digest = read_evidence(parts).with_graph(graph, nodes), parts.digest
        elif isinstance(source, Comparison):
            evidence, cache = source.trial, source.bench
        else:
            evidence = DuelEvidence.of(source)
    else:
        _refuse("a run", cell=cell)
        runs = [source] if versus is None else [source, versus]
        evidence = trial_of(runs, replicates, graph, nodes, allow_large, progress)
    if parts or is_sweep(source):
        check_cost(evidence.cost(), "Working this out", allow_large)
    return _citation(evidence, digest, texts, decimals, cache)


def _refuse(what: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"{name} does not apply to a citation of {what}.")


def _citation(
    evidence: Evidence, digest: str | None, claims: list[str], decimals: int | None, cache: RunCache
) -> Citation:
    asked = dict(map(evidence.read_claim, claims))
    cache.expect(evidence.steps())
    results = evidence.carry_out(cache, asked)
    if digest not in (None, results.digest):
        raise MismatchError(mismatch_in_words(str(digest), results.digest))
    try:
        written = _written(evidence, asked, results, decimals)
    except InputError as error:
        raise InputError(" ".join([str(error), *evidence.hints(asked)])) from None
    return Citation(
        title=evidence.title(results.digest),
        version=printable(evidence.made_with),
        details=evidence.details(questions=written),
        token=(token := evidence.token(results.digest, written)),
        finding=evidence.finding(written, results) if written else "",
        needs=" --graph FILE" if evidence.has_own_graph() else "",
        is_checkable=not names_own_code(token),
        links=_linked(evidence, written, results) if written else (),
        hints=tuple(evidence.hints(asked)),
    )


def _written(
    evidence: Evidence, asked: Mapping[str, str | None], results: Results, decimals: int | None
) -> dict[str, str]:
    """The value to write for each question and for its companions. One that the user wrote must be right."""
    written = {}
    for question, value in asked.items():
        places = decimals if decimals is not None else evidence.decimals(question)
        claim = question if value is None else f"{question}={value}"
        written[question] = settled_value(claim, value, results.values[question], places)
        for other in evidence.companions(question):
            if other not in asked and not math.isnan(results.values[other]):
                written[other] = settled_value(
                    other, None, results.values[other], decimals_of(written[question])
                )
    return written


def _linked(evidence: Evidence, written: Mapping[str, str], results: Results) -> tuple[tuple[str, str], ...]:
    """The sentence in pieces, where each claim's number has a token of its own, with its interval."""
    ends = {end for question in written for end in evidence.companions(question)}
    mark = f"<{digest_of([evidence.token()])}>"  # no society's name holds it, since the names are digested
    shown, tokens = evidence.shown(written), []
    for question, value in written.items():
        if question not in ends or not all(
            end in written for end in evidence.companions(question.partition(":")[2])
        ):
            own = {
                each: written[each] for each in (question, *evidence.companions(question)) if each in written
            }
            sign, number = "-" * value.startswith("-"), shown[question].removeprefix("-")
            shown[question] = f"{sign}{mark}{number}{mark}"
            tokens.append(evidence.token(results.digest, own))
    sentence = as_sentence(evidence.clauses(shown, results)).replace(f" -{mark}", f" {mark}-")
    return tuple(
        (words, tokens[place // 2] if place % 2 else "") for place, words in enumerate(sentence.split(mark))
    )
