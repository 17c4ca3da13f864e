import re

import numpy as np
import pytest
from click.testing import CliRunner

from memetics.experiments.critique.__main__ import command
from memetics.experiments.critique.estimates import mean, share
from memetics.experiments.critique.trials import Tactic, Trials


def test_the_quick_critique_writes_a_page_with_its_figures(tmp_path):
    result = CliRunner().invoke(command, ["--quick", "--out", str(tmp_path)], catch_exceptions=False)
    page = (tmp_path / "explanation" / "critique.md").read_text(encoding="utf-8")
    images = re.findall(r"\]\(\.\./(images/.*?)\)", page)
    assert result.exit_code == 0
    assert len(images) == 4
    assert all((tmp_path / image).read_bytes().startswith(b"\x89PNG") for image in images)
    assert len(re.findall(r"^## .*\?$", page, re.MULTILINE)) == 5
    assert not re.search(r"\bnan\b|\d\.\d%(?! \()", page)
    assert "too few to tell" in page


def test_a_quick_run_cannot_replace_the_real_page():
    assert CliRunner().invoke(command, ["--quick"]).exit_code == 2


def test_intervals_match_their_textbook_values():
    assert share(np.zeros(100, bool)) == pytest.approx((0, 0, 0.0370), abs=1e-4)
    assert mean(np.array([1.0, 2.0, 3.0])) == pytest.approx((2, 2 - 2.4841, 2 + 2.4841), abs=1e-4)


def test_trials_are_paired_so_that_no_change_gains_exactly_nothing():
    assert Trials(1, 50, 5).gain(Tactic("Nothing", "mind", "mind"), "mixed") == (0, 0, 0)
