"""A single panel of chosen measures, from a run or a sweep."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import memetics
from memetics import InputError
from memetics.citations.blog import blog_post, sweep_post
from memetics.records.claims import evaluate
from memetics.viz.figures.metadata import token_in

pytestmark = pytest.mark.usefixtures("cli")  # for its empty working folder


@pytest.fixture(scope="module")
def run():
    return memetics.run(seed=3, agents=40, steps=6, start="random", names="Owls,0")


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    fixed = {"agents": 20, "steps": 4, "start": "random"}
    vary = {"mixing": [0, 0.2, 0.4], "rivalry_kin": [0.1, 0.9]}
    out = tmp_path_factory.mktemp("contact")
    return memetics.sweep(out=out, fixed=fixed, vary=vary, replicates=2, workers=1, figures=False)


def words(figure):
    texts = figure.findobj(lambda each: hasattr(each, "get_text"))
    return {" ".join(text.get_text().split()) for text in texts}


def curves(axes):
    return [line.get_ydata() for line in axes.lines if line.get_transform() == axes.transData]


def test_a_run_s_panel_draws_and_names_what_was_chosen(run):
    figure = run.plot(measures=["trust_within", "guard/b/kin"])
    [axes] = figure.axes
    trust, guard = curves(axes)
    assert list(trust) == list(run.steps["trust_within"])
    assert list(guard) == [evaluate(f"guard/b/kin@{step}", run.record) for step in range(7)]
    assert {"trust within the societies", "“guard” among group 0 towards kin"} <= words(figure)
    assert "Trust is the share of bumps made by a player who believed the Cover." in figure.caption
    assert "group 0 (20)" in figure.alt and figure.tokens == (run.token,)


def test_the_command_writes_the_panel_or_its_numbers(run, cli):
    said = cli("export", run.token, "--to", "a.svg", "--measures", "payoff_a, payoff_b", "--json").json
    assert token_in("a.svg") == [run.token]
    assert f"Payoff among the Owls began at {run.steps['payoff_a'][0]:.3g}" in said["alt"]
    lines = run.export("a.csv", measures="trust,bluff/kin", step=2).read_text(encoding="utf-8").split()
    assert lines == [
        "step,trust,bluff/kin",
        f"2,{run.steps['trust'][2]},{evaluate('bluff/kin@2', run.record)}",
    ]


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        (
            "a.png",
            {"measures": "trust_witin"},
            "no measure or meme 'trust_witin'. Did you mean 'trust_within'",
        ),
        ("a.png", {"measures": "trust,payoff_a"}, "Trust is a share and payoff among the Owls is a payoff"),
        ("a.png", {"measures": "trust/kin"}, "Only a meme takes a society or an audience"),
        ("a.png", {"measures": "guard/c"}, "no society or audience 'c'"),
        ("a.png", {"measures": " , "}, "from 1 to 6 measures or memes, and 0 were chosen"),
        ("a.png", {"measures": "trust", "figure": "graph"}, "measures does not apply to the figure graph"),
        ("a.png", {"measures": "trust", "step": 2}, "step does not apply to the figure measures"),
        ("a.gif", {"measures": "trust"}, "not apply to a gif file, only to png, svg, pdf, csv"),
        ("a.csv", {"measures": "trust", "table": "ties"}, "not apply to the table ties"),
    ],
)
def test_a_choice_that_makes_no_panel_is_refused(run, file, options, message):
    with pytest.raises(InputError, match=message):
        run.export(file, **options)
    assert not Path(file).exists()


def test_a_measure_that_is_always_empty_is_refused():
    with pytest.raises(InputError, match="never had occasion to measure trust across the border"):
        memetics.run(seed=1, agents=20, steps=2, mixing=0).plot(measures="trust,trust_across")


def test_a_sweep_s_panel_has_a_line_for_each_measure_and_second_value(sweep):
    figure = sweep.plot(measures="cooperation_within,cooperation_across")
    [axes] = figure.axes
    means = sweep.runs.groupby(["rivalry_kin", "mixing"])[["cooperation_within", "cooperation_across"]].mean()
    np.testing.assert_allclose(curves(axes), means.to_numpy().T.reshape(4, 3))
    assert axes.get_xlabel() == "Mixing" and "across the border, rivalry with kin 0.9" in words(figure)


def test_too_many_lines_are_averaged_over_the_other_parameter_and_say_so(sweep):
    figure = sweep.plot(measures="guard,meme_bluff_kin_a,lying_peak", along="rivalry_kin")
    means = sweep.runs.groupby("rivalry_kin").mean(numeric_only=True)
    guard = (means["meme_guard_kin"] + means["meme_guard_stranger"]) / 2
    np.testing.assert_allclose(
        curves(figure.axes[0]), [guard, means["meme_bluff_kin_a"], means["lying_peak"]]
    )
    assert "Means over replicates and all values of mixing" in figure.caption


def test_the_command_exports_a_sweep(sweep, cli):
    said = cli("export", sweep.folder, "--to", "a.png", "--measures", "trust_a", "--dpi", 40, "--json").json
    assert token_in("a.png") == [said["token"]] == [sweep.token]
    assert said["alt"].startswith("Trust among the Pennies at the end. Faspeel, by mixing.")
    for options, message in (
        ({"file": "a.gif"}, "must end in png, svg or pdf"),
        ({"file": "a.png", "step": 3}, "does not apply to a sweep"),
        ({"file": "a.png", "along": "mixing"}, "so it needs measures"),
        ({"file": "a.png", "measures": "trust", "along": "mixng"}, "Did you mean 'mixing'"),
    ):
        with pytest.raises(InputError, match=message):
            sweep.export(**options)


def test_when_mixing_varies_a_sweep_s_own_figure_shows_within_and_across_apart(sweep):
    figure = sweep.plot(kind="phases")
    for axes, name in zip(figure.axes[::3], ("cooperation_within", "cooperation_across"), strict=True):
        means = sweep.runs.groupby(["rivalry_kin", "mixing"])[name].mean().to_numpy()
        np.testing.assert_allclose(axes.collections[0].get_array().filled(np.nan).ravel(), means)
    assert (figure.axes[0].get_xlabel(), figure.axes[0].get_ylabel()) == ("Mixing", "Rivalry with kin")


def test_a_sweep_without_within_shows_each_society_apart(sweep):
    folder = Path(shutil.copytree(sweep.folder, "old"))
    sweep.runs.drop(columns=sweep.runs.filter(like="_within").columns).to_csv(
        folder / "runs.csv", index=False
    )
    said = memetics.load_sweep(folder).plot().alt
    assert "among the Pennies" in said and "across the border" in said and "within" not in said


def test_the_captions_for_a_blog_are_verified(run, sweep):
    post = blog_post(run, claims="trust_within@3", measures="trust_within,trust_across")
    assert memetics.verify_text(post.text(), strict=True).ok
    assert memetics.verify_text(sweep_post(sweep, "trust").text(), strict=True).ok
