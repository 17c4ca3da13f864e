"""Verifying tokens: read them all, weigh the whole cost, do each distinct piece of work once, then judge."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from memetics.citations.essays.finding import Sighting
from memetics.citations.evidence import read_evidence
from memetics.citations.evidence.interface import Evidence, Results
from memetics.citations.verifying.options import ALL, Options
from memetics.citations.verifying.report import CONFIRMED, FAILED, UNCHECKED, Check, Verification
from memetics.citations.verifying.sentences import Backing, Wording
from memetics.core.errors import COPY_WHOLE, InputError, quoted
from memetics.engines.cost import Cost
from memetics.parameters.scenarios import DifferentGraphError
from memetics.parameters.tokens import NewerVersionError, OwnCodeError, read_parts
from memetics.records.numbers import agrees, decimals_of, write_number
from memetics.records.variant_words import meme_rules
from memetics.records.wording import printable
from memetics.runs.resolve import MismatchError, MissingGraphError, mismatch_in_words
from memetics.runs.run_cache import RunCache

MOST_CLAIMS = 10_000
MOST_SWEEPS = 50  # a large design takes seconds just to lay out


@dataclass
class _Work:
    """One piece of evidence, however many tokens name it."""

    evidence: Evidence
    questions: set[str] = field(default_factory=set)
    results: Results | InputError | None = None


@dataclass
class _Cited:
    """A token that could be read."""

    work: _Work
    digest: str
    claims: dict[str, tuple[str, str] | InputError]  # by their text: the question and the written value


class Verifier:
    """Checks each token once, however many texts it is asked about."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._tokens: dict[str, _Cited | Check] = {}
        self._waiting: dict[str, _Work] = {}
        self._runs = 0
        self.backings: dict[str, Backing | None] = {}  # by token. One that did not repeat has None.

    def read(self, sightings: Sequence[Sighting]) -> list[Evidence]:
        """What these tokens name, as far as it can be carried out. Nothing is run."""
        distinct = list(dict.fromkeys(sighting.token for sighting in sightings))
        if sum(each.token.count("claim=") * max(len(each.sentences), 1) for each in sightings) > MOST_CLAIMS:
            raise InputError(f"An essay can have at most {MOST_CLAIMS:,} claims. Verify it in parts.")
        if sum("sweep=" in token for token in distinct) > MOST_SWEEPS:
            raise InputError(f"An essay can cite at most {MOST_SWEEPS} whole sweeps. Verify it in parts.")
        for token in distinct:
            if token not in self._tokens:
                self._tokens[token] = _read(token, self._waiting, self._options)
        return [each.work.evidence for token in distinct if isinstance(each := self._tokens[token], _Cited)]

    def verify(self, sightings: Sequence[Sighting], in_prose: bool = True) -> Verification:
        """Check tokens. With `in_prose`, the sentences that rest on them are read too."""
        self.read(sightings)
        works, self._waiting = list(self._waiting.values()), {}
        self._options.check(sum((work.evidence.cost() for work in works), Cost()))
        self._runs += _carry_out(works, self._options)
        backings = self.backings = {token: _backing(cited) for token, cited in self._tokens.items()}
        sightings = [_without_own_finding(sighting, backings[sighting.token]) for sighting in sightings]
        wording = Wording((sighting, backings[sighting.token]) for sighting in sightings)
        checks: list[Check] = []
        for sighting in sightings:
            found = [
                replace(check, token=sighting.token, line=sighting.line or None, place=sighting.place)
                for check in _judge(self._tokens[sighting.token])
            ]
            checks += wording.judged(found, sighting, backings[sighting.token]) if in_prose else found
        return Verification(tuple(checks), self._runs, strict=self._options.strict)


def verify_sightings(sightings: Sequence[Sighting], options: Options, in_prose: bool) -> Verification:
    """Check the tokens of one text."""
    return Verifier(options).verify(sightings, in_prose)


def _without_own_finding(sighting: Sighting, backing: Backing | None) -> Sighting:
    """A published note's finding counts among the sentences only if it was altered."""
    kept = {
        sentence: links
        for sentence, links in sighting.sentences.items()
        if not (backing.is_own_finding(sentence) if backing else sentence.is_added)
    }
    return sighting._replace(sentences=kept)


def _read(token: str, works: dict[str, _Work], options: Options) -> _Cited | Check:
    try:
        parts = read_parts(token)
        if parts.digest is None:
            return Check(UNCHECKED, f"The token has no digest, so it vouches for nothing. {COPY_WHOLE}")
        evidence = read_evidence(parts)
        evidence = evidence.in_full() if options.sample == ALL else evidence
        if (key := evidence.token()) not in works:
            works[key] = _Work(evidence.with_graph(options.graph, options.nodes))
    except (OwnCodeError, MissingGraphError, NewerVersionError) as error:
        return Check(UNCHECKED, str(error).removeprefix("In the token: "))
    except DifferentGraphError as error:
        return Check(FAILED, f"The graph differs. {error}", differs=("graph",))
    except InputError as error:
        return Check(FAILED, f"The token is damaged. {str(error).removeprefix('In the token: ')}")
    claims = {text: _read_claim(evidence, text) for text in parts.claims}
    works[key].questions.update(claim[0] for claim in claims.values() if isinstance(claim, tuple))
    return _Cited(works[key], parts.digest, claims)


def _read_claim(evidence: Evidence, text: str) -> tuple[str, str] | InputError:
    try:
        question, written = evidence.read_claim(text)
    except InputError as error:
        return error
    return InputError(f"{quoted(text)} gives no value.") if written is None else (question, written)


def _carry_out(works: list[_Work], options: Options) -> int:
    cache = RunCache(options.progress)
    for work in works:
        work.evidence.announce(cache, work.questions)
        cache.expect(work.evidence.steps())
    for work in works:
        try:
            work.results = work.evidence.carry_out(cache, work.questions)
        except InputError as error:
            work.results = error
    return cache.runs


def _backing(cited: _Cited | Check) -> Backing | None:
    """What a sentence can be held against, if the token repeated."""
    if isinstance(cited, Check) or not isinstance(results := cited.work.results, Results):
        return None
    claims = (claim for claim in cited.claims.values() if isinstance(claim, tuple))
    written = {question: value for question, value in claims if math.isfinite(results.values[question])}
    return Backing(cited.work.evidence, results, written) if results.digest == cited.digest else None


def _judge(cited: _Cited | Check) -> Iterator[Check]:
    if isinstance(cited, Check):
        yield cited
    elif isinstance(cited.work.results, MismatchError):
        yield Check(FAILED, str(cited.work.results), differs=("results",))
    elif not isinstance(results := cited.work.results, Results):
        yield Check(FAILED, f"It cannot be run. {results}")
    elif cited.claims:
        yield from (_judge_claim(text, cited, results) for text in cited.claims)
    elif results.digest == cited.digest:
        words = cited.work.evidence.confirmation(cited.digest)
        yield Check(CONFIRMED, words, token_says=words)
    else:
        yield Check(FAILED, mismatch_in_words(cited.digest, results.digest), differs=("results",))


def _judge_claim(text: str, cited: _Cited, results: Results) -> Check:
    claim = cited.claims[text]
    if isinstance(claim, InputError):
        return Check(FAILED, f"The claim is damaged. {claim}", claim=text)
    question, written = claim
    actual = results.values[question]
    is_empty = math.isnan(actual)
    check = Check(FAILED, "", claim=f"{question}={written}", actual=None if is_empty else actual)
    evidence = cited.work.evidence

    def stating(value: str) -> str:
        return printable("; ".join(evidence.clauses(evidence.shown({question: value}), results)))

    found = "it has no value" if is_empty else stating(write_number(actual, decimals_of(written)))
    if results.digest != cited.digest:
        message = f"{mismatch_in_words(cited.digest, results.digest)} Here {found}."
        return replace(check, message=message, differs=("results",))
    if not agrees(written, actual):
        message = f"The token claims that {stating(written)}, but {found}."
        return replace(check, message=message, differs=("claim",))
    words = evidence.finding({question: written}, results)
    # An essay may give a rule in words that are not read, so the reader is given the token's.
    rules = [*meme_rules(evidence.games), *evidence.invented_rules([question])]
    check = replace(check, note=" ".join(rule.replace("The", "The token's", 1) for rule in rules))
    if evidence.value(question, written, results).is_coarse:
        true = write_number(actual, evidence.decimals(question))
        words = evidence.finding({question: true}, results)
        check = replace(
            check,
            note=f"The token claims {written}, which is too coarse to mean anything. "
            f"The value is {evidence.shown({question: true})[question]}. {check.note}".rstrip(),
        )
    return replace(check, status=CONFIRMED, message=words, token_says=words)
