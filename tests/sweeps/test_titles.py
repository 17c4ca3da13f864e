import pytest

import memetics
from memetics import InputError
from memetics.records.wording import UNNAMED
from memetics.sweeps.plan_parser import plan_for
from memetics.sweeps.plotting import societies_of


@pytest.mark.parametrize(
    "text", ["👨\u200d🔬 lab", "e\u0301te\u0301", "می\u200cروم", "10\u00a0%\u202f!", "\U0001fae9"]
)
def test_titles_and_names_may_be_in_any_script(small, text):
    sweep = memetics.load_sweep(small(title=text, cases=[{"name": text, "names": f"{text},b"}]).folder)
    assert sweep.plan.title == sweep.summary["case"][0] == text
    assert memetics.run(sweep.runs["token"][0]).parameters.names == (text, "b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * 201, "201 characters"),
        ("a\nb", "line break"),
        ("a\tb", "a tab at position 2"),
        ("ab\u202ec", r"U\+202E at position 3"),
        ("\u200d", "nothing that can be seen"),
    ],
)
def test_a_title_or_a_name_is_refused_for_its_real_fault(small, text, cause):
    with pytest.raises(InputError, match=f"The title has.*{cause}"):
        small(title=text)
    with pytest.raises(InputError, match=f"the second has.*{cause}"):
        memetics.Parameters(names=("a", text))


def test_societies_may_be_given_the_names_that_stand_for_unnamed_ones():
    plan = plan_for(vary={"slip": [0, 0.1]}, fixed={"names": ",".join(UNNAMED)})
    assert societies_of(plan) == UNNAMED
