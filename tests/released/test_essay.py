from pathlib import Path

import pytest

import memetics
from memetics.experiments import essay


def test_every_claim_of_release_1s_essay_is_confirmed_and_stands_in_its_sentence():
    report = memetics.verify(Path(__file__).parent / "release-1" / "essay.md")
    assert report.ok, report
    assert report.checked == 10
    assert all(check.in_sentence for check in report.checks), report
    assert report.wording["contradicts"] == 0 < sum(report.wording.values())
    assert report.runs == 21


@pytest.mark.slow
def test_every_linked_number_of_the_example_essay_is_confirmed():
    report = memetics.verify(essay.ESSAY)
    assert report.ok and report.wording["contradicts"] == 0, report
    assert sum("linked number" in check.note for check in report.checks) == len(essay._SLOTS), report


def test_the_essay_is_not_rewritten_around_a_run_that_contradicts_it(monkeypatch):
    monkeypatch.setitem(essay._SLOTS, "low", essay.Slot("cooperation@low", 0.9, 1))
    before = essay.ESSAY.read_bytes()
    with pytest.raises(essay.StaleProseError, match=r"\$low need cooperation@low"):
        essay.regenerate()
    assert essay.ESSAY.read_bytes() == before
