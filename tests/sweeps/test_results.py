import csv
import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import memetics
from memetics import InputError
from memetics.sweeps.plan_parser import plan_for
from memetics.sweeps.plotting import estimates, usual_kinds
from memetics.sweeps.sensitivity import sobol_indices
from memetics.viz.figures.style import figure_bytes


def test_a_row_holds_what_its_token_repeats(reference):
    assert list(reference.runs)[:7] == [
        "rivalry",
        "mixing",
        "replicate",
        "seed",
        "token",
        "digest",
        "cooperation",
    ]
    row = reference.runs.iloc[-1]
    run = memetics.run(row["token"])
    assert (run.token, run.digest, run.parameters.seed) == (row["token"], row["digest"], row["seed"])
    for name, values in run.steps.drop(columns="step").items():
        found = row[[name, f"{name}_peak", f"{name}_low"]].tolist()
        assert found == pytest.approx(
            [values[28:].mean(), values.max(), values.min()], nan_ok=True, rel=1e-11
        )
    late = run.memes.query("step >= 28")
    for (meme, audience, society), share in (
        late.groupby(["meme", "audience", "society"])["share"].mean().items()
    ):
        assert row[f"meme_{meme}_{audience}_{society}"] == pytest.approx(share)
    assert row["meme_honest_kin"] == pytest.approx(
        late.query("meme == 'honest' and audience == 'kin'")["share"].mean()
    )
    series = reference.series.query("rivalry == 1 and mixing == 0.2 and replicate == 5")
    np.testing.assert_allclose(series[list(run.steps)], run.steps, rtol=1e-6)


def test_the_summary_has_students_intervals(reference):
    payoffs, cell = reference.runs["payoff"][-6:], reference.summary.iloc[-1]
    interval = stats.ttest_1samp(payoffs, 0).confidence_interval()
    assert cell[["payoff", "payoff_ci_low", "payoff_ci_high"]].tolist() == pytest.approx(
        [payoffs.mean(), *interval]
    )
    assert (cell["runs"], cell["payoff_n"], reference.summary["cooperation_ci_high"].max()) == (6, 6, 1)


def test_a_share_of_nothing_stays_empty(reference):
    unmixed = reference.summary.iloc[0]
    assert np.isnan(unmixed["cooperation_across"]) and unmixed["cooperation_across_n"] == 0


def test_the_series_open_as_one_parquet_table(reference):
    assert len(pd.read_parquet(reference.folder / "series.parquet")) == 36 * 31
    assert list(reference.read_series("trust")) == ["rivalry", "mixing", "replicate", "step", "trust"]
    with pytest.raises(InputError, match="Did you mean 'trust'"):
        reference.read_series(["trusts"])


def test_every_thins_the_series_and_keeps_the_last_step(small):
    assert small(every=4, replicates=1).series["step"].tolist() == [0, 4, 8, 10]


def test_games_with_other_columns_share_a_table(small):
    result = small(vary={"game": "matrix,faspeel"}, replicates=1)
    assert result.runs["meme_defect_kin"].notna().tolist() == [True, False]
    assert result.runs["meme_bluff_kin"].notna().tolist() == [False, True]


def test_text_stays_text_in_a_spreadsheet_and_comes_back(small):
    names = ["=1+1", "'quoted", "NA", "$x^$ _y"]
    result = small(cases=[{"name": name, "pool": "-guard", "slip": n / 10} for n, name in enumerate(names)])
    for table in ("runs.csv", "summary.csv"):
        with (result.folder / table).open(encoding="utf-8", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if re.match(r"[=+@]|-\D", cell)]
    assert result.summary["case"].tolist() == names == list(result.series["case"].unique())
    assert set(result.runs["pool"]) == {"-guard"}
    assert b"$x^$ _y" in figure_bytes(result.plot("trust"), "svg")


def test_the_folder_names_no_path_and_loads_unchanged(reference):
    manifest = json.loads((reference.folder / "sweep.json").read_text(encoding="utf-8"))
    loaded = memetics.load_sweep(reference.folder)
    assert (manifest["format"], manifest["runs"], manifest["digest"]) == (1, 36, loaded.digest)
    assert "/" not in json.dumps(manifest)
    assert loaded.plan == reference.plan and loaded.complete


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("sweep.json", lambda data: data[:50], "cannot be read as JSON"),
        ("sweep.json", lambda data: b"[]", "does not describe a sweep"),
        ("sweep.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "newer Memetics"),
        ("sweep.json", lambda data: data.replace(b'"dynamics": 1', b'"dynamics": 99'), "newer Memetics"),
        (
            "sweep.json",
            lambda data: data.replace(b'"replicates": 6', b'"replicates": 2'),
            "not in the sweep's plan",
        ),
        ("runs.csv", lambda data: data.replace(b",", b";"), "no column 'rivalry'"),
        ("runs.csv", lambda data: data.replace(b"\n0,0,0,", b"\nx,0,0,"), "cannot be read"),
        ("runs.csv", lambda data: b"", "cannot be read"),
        ("series.parquet/00001.parquet", lambda data: data[:-9], "damaged"),
    ],
)
def test_a_damaged_folder_gets_a_message(reference, tmp_path, name, change, message):
    folder = shutil.copytree(reference.folder, tmp_path / "copy")
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        loaded = memetics.load_sweep(folder)
        assert len(loaded.runs) + len(loaded.series)


def test_sobol_indices_agree_with_the_ishigami_function():
    names = ["rivalry", "slip", "mutation"]
    plan = plan_for(design="sobol", samples=1024, replicates=2, vary=dict.fromkeys(names, "0:1"))
    runs = pd.DataFrame(plan.cells).merge(pd.DataFrame({"replicate": [0, 1]}), how="cross")
    x, y, z = ((2 * runs[name] - 1) * np.pi for name in names)
    runs["exact"] = np.sin(x) + 7 * np.sin(y) ** 2 + 0.1 * z**4 * np.sin(x)
    runs["noisy"] = runs["exact"] + np.random.default_rng(1).normal(0, np.sqrt(2 * 13.845), len(runs))
    runs["flat"] = 1.0
    indices = sobol_indices(plan, runs[:-3], ["exact", "noisy", "flat"]).set_index("measure")
    exact = indices.loc["exact"]
    for kind, known in (("first", [0.3139, 0.4424, 0]), ("total", [0.5576, 0.4424, 0.2437])):
        assert exact[kind].tolist() == pytest.approx(known, abs=0.03)
        assert ((exact[f"{kind}_ci_low"] < known) & (exact[f"{kind}_ci_high"] > known)).all()
    assert indices["chance"].tolist() == pytest.approx([0] * 3 + [0.5] * 3, abs=0.04)
    assert set(indices["samples"]) == {1023}


def test_a_sobol_sweep_writes_its_indices_and_bars(small):
    vary = {"mutation": "0:0.5", "rule": "fermi,best"}
    result = small(design="sobol", samples=8, replicates=1, vary=vary)
    assert result.complete and result.computed < 32  # a point that the design repeats is run once
    saved = pd.read_csv(result.folder / "sensitivity.csv").query("measure == 'truthfulness'")
    bars = result.plot("truthfulness").axes[0].patches
    assert [bar.get_width() for bar in bars] == pytest.approx([*saved["total"], *saved["first"]])
    assert len(result.plot(["trust", "payoff"], "effects").axes) == 4


@pytest.mark.parametrize(
    ("settings", "kinds"),
    [
        ({"vary": {"slip": "0:1:9", "rule": ["best"]}}, ["curves"]),
        ({"vary": {"slip": "0:1:9", "rivalry": "0:1:9"}}, ["phases"]),
        ({"vary": {"rule": "best,fermi", "rivalry": "0:1:9"}}, ["curves", "phases"]),
        ({"vary": {"rule": "best,fermi", "slip": "0,1", "luck": "on,off"}}, ["effects"]),
        ({"vary": {"slip": "0:1"}, "design": "hypercube"}, ["effects"]),
    ],
)
def test_the_figure_follows_from_the_design(settings, kinds):
    assert usual_kinds(plan_for(**settings)) == kinds


def test_figures_show_the_summary(reference):
    means = reference.summary.pivot(index="mixing", columns="rivalry", values="trust_low").to_numpy()
    np.testing.assert_allclose(reference.plot("trust_low").axes[0].collections[0].get_array(), means)
    lines = reference.plot("trust_low", "curves").axes[0].lines
    np.testing.assert_allclose([line.get_ydata() for line in lines], means)
    with pytest.raises(InputError, match="Did you mean 'trust_low'"):
        reference.plot("trust_lo")
    with pytest.raises(InputError, match="can be drawn as curves, phases and effects"):
        reference.plot(kind="sensitivity")


def test_an_average_over_cells_counts_each_seed_once(reference):
    assert estimates(reference.runs, ["rivalry"], "payoff")["n"].tolist() == [6, 6, 6]
