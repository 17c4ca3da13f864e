import pytest

import memetics
from memetics.experiments import essay


def test_every_claim_of_the_example_essay_is_confirmed_and_stands_in_its_sentence():
    report = memetics.verify(essay.ESSAY)
    assert report.ok, report
    assert report.checked == 10
    assert all(check.in_sentence for check in report.checks), report
    assert report.wording["contradicts"] == 0 < sum(report.wording.values())
    assert report.runs == 21


def test_the_essay_is_not_rewritten_around_a_run_that_contradicts_it(monkeypatch):
    monkeypatch.setitem(essay._OF_THE_RUN, "low", essay.Slot("cooperation@low", "{}%", 0.9, 1))
    before = essay.ESSAY.read_bytes()
    with pytest.raises(essay.StaleProseError, match=r"\$low need cooperation@low"):
        essay.regenerate()
    assert essay.ESSAY.read_bytes() == before
