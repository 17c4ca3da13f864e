import json
import random
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from memetics import InputError, Parameters
from memetics.core.randomness import replicate_seed
from memetics.sweeps.plan import Plan
from memetics.sweeps.plan_parser import plan_for
from tests.fuzzing import EFFORT


@pytest.fixture
def read(tmp_path):
    def plan_of(text, **settings):
        path = tmp_path / "sweep.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return plan_for(path, **settings)

    return plan_of


@pytest.mark.parametrize(
    ("name", "given", "values"),
    [
        ("rivalry", "0:1:11", (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)),
        ("rivalry", {"from": 0.1, "to": 0.4, "step": 0.1}, (0.1, 0.2, 0.3, 0.4)),
        ("mutation", "0.001:0.1:3:log", (0.001, 0.01, 0.1)),
        ("agents", "100:200:4", (100, 133, 167, 200)),
        ("agents", np.array([20, 40, 20]), (20, 40)),
        ("rule", "Fermi, death_birth", ("fermi", "death-birth")),
        ("luck", "on,off", (True, False)),
        ("matrix", "3,0,5,1|1,0,1.5,0", ("3,0,5,1", "1,0,1.5,0")),
        ("matrix", [[3, 0, 5, 1]], ("3,0,5,1",)),
        ("start", "0.5:random,0.5:edge/bluff/believe", ("0.5:random,0.5:edge/bluff/believe",)),
        ("events", ["", [{"step": 5, "set": {"slip": 0.1}}]], ("", "5:slip=0.1")),
    ],
)
def test_the_values_of_an_axis(name, given, values):
    assert plan_for(vary={name: given}).vary[name] == values


def test_a_grid_crosses_its_axes_and_each_replicate_has_one_seed(sweep_file):
    plan = plan_for(sweep_file)
    assert [tuple(cell.values()) for cell in plan.cells] == [(r, m) for r in (0, 0.5, 1) for m in (0, 0.2)]
    assert {plan.parameters(cell, 4).seed for cell in plan.cells} == {replicate_seed(5, 4)}
    expected = Parameters(agents=40, steps=30, rivalry=0.5, mixing=0.2, seed=replicate_seed(5, 1))
    assert plan.parameters(plan.cells[3], 1) == expected


def test_cases_are_crossed_with_what_varies_and_show_the_values_in_force(read):
    plan = read(
        "[fixed]\nslip = 0.1\n[vary]\nmixing = [0, 0.1]\n"
        '[[cases]]\nname = "calm"\nslip = 0\n[[cases]]\nrule = "best"'
    )
    assert plan.varied == ("case", "slip", "rule", "mixing")
    assert list(map(plan.shown, plan.cells[1:3])) == [["calm", 0, "fermi", 0.1], ["2", 0.1, "best", 0]]


def test_a_fixed_parameter_wins_over_a_shorthand_that_varies():
    plan = plan_for(fixed={"rivalry_kin": 0.2}, vary={"rivalry": [0.5]})
    parameters = plan.parameters(plan.cells[0])
    assert (parameters.rivalry_kin, parameters.rivalry_stranger) == (0.2, 0.5)


def test_settings_override_the_file(sweep_file):
    plan = plan_for(sweep_file, fixed={"mixing": "0.1"}, vary={"steps": "5,10"}, replicates="3")
    assert (plan.fixed, plan.varied, plan.runs) == ({"agents": 40, "mixing": 0.1}, ("rivalry", "steps"), 18)


def test_a_scenario_keeps_values_that_only_some_cells_use(read, tmp_path):
    (tmp_path / "mine.toml").write_text('rule = "best"\nselection = 3\nseed = 9', encoding="utf-8")
    plan = read('scenario = "mine.toml"\n[vary]\nrule = ["best", "fermi"]')
    assert (plan.parameters(plan.cells[1]).selection, plan.seed) == (3, 9)


def test_a_hypercube_has_one_point_in_each_strip():
    vary = {"rivalry": "0:1", "mutation": "0.001:0.1:log", "table": "2:6", "rule": "fermi,best"}
    cells = plan_for(design="Latin hypercube", samples=20, vary=vary).cells
    assert sorted(int(cell["rivalry"] * 20) for cell in cells) == list(range(20))
    assert sorted(int(10 * np.log10(cell["mutation"] * 1000)) for cell in cells) == list(range(20))
    assert Counter(cell["table"] for cell in cells) == dict.fromkeys(range(2, 7), 4)
    assert Counter(cell["rule"] for cell in cells) == {"fermi": 10, "best": 10}


@pytest.mark.parametrize(
    ("design", "last"), [("hypercube", [0.569545, 0.0506528]), ("sobol", [0.26177, 0.0476583])]
)
def test_sampled_points_never_change(design, last):
    vary = {"rivalry": "0:1", "slip": "0:0.1"}
    assert list(plan_for(design=design, samples=8, seed=3, vary=vary).cells[-1].values()) == last
    assert list(plan_for(design=design, samples=8, seed=4, vary=vary).cells[-1].values()) != last


def test_more_sobol_samples_keep_the_earlier_points():
    few, many = (plan_for(design="sobol", samples=n, vary={"rivalry": "0:1", "slip": "0:1"}) for n in (4, 8))
    assert many.cells[:16] == few.cells


@pytest.mark.parametrize(
    "settings",
    [
        {"scenario": "karate-club", "vary": {"luck": "on,off", "events": "|5:slip=0.1"}, "title": "Ü"},
        {"design": "sobol", "samples": 4, "seed": 0, "vary": {"mutation": "0.01:1:log", "degree": [4, 6]}},
        {"cases": [{"name": "x", "names": ["A", "B"]}, {"openness_a": 0.5}], "every": 5},
    ],
)
@pytest.mark.parametrize("points", [False, True])
def test_a_plan_survives_json(settings, points):
    plan = plan_for(**settings)
    again = Plan.from_data(json.loads(json.dumps(plan.as_data(points))))
    assert again == plan
    assert list(again.each_cell()) == list(plan.each_cell())


def test_a_graph_file_is_found_beside_the_sweep_file_and_leaves_no_path(read, tmp_path):
    nx.write_graphml(nx.karate_club_graph(), tmp_path / "club.graphml")
    plan = read('[fixed]\nsociety_attr = "club"\n[vary]\ngraph = ["ring", "club.graphml"]')
    graph = plan.parameters(plan.cells[1]).graph
    assert (graph.agents, set(graph.society)) == (34, {0, 1})
    assert plan.as_data()["vary"] == {"graph": ["ring", f"given:{graph.digest}"]}
    bare = Plan.from_data(plan.as_data())
    with pytest.raises(InputError, match="needs the graph with the digest"):
        bare.check()
    assert bare.with_graph(graph).parameters(plan.cells[1]).graph is graph


@pytest.mark.parametrize(
    "part",
    [
        {"fixed": {"graph": "some/file.csv"}},
        {"base": {"nodes": "nodes.csv"}},
        {"vary": {"graph": ["ring", "file.csv"]}},
        {"cases": [{"graph": "file.csv"}]},
        {"design": "hypercube", "samples": 2, "vary": {"graph": ["ring"]}, "points": [["ring"], ["a.csv"]]},
    ],
)
def test_stored_data_can_name_no_file(part):
    with pytest.raises(InputError, match="names a file"):
        Plan.from_data({"dynamics": 1, **part})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "is empty"),
        ("replicate = 3", "Did you mean 'replicates'"),
        ("steps = 3", r"belongs under \[fixed\]"),
        ("[vary]\nmixing = [0.1]\nreplicates = 3", "above the first"),
        ("[vary]\nrivalri = [0.1]", "Did you mean 'rivalry'"),
        ("[vary]\nrivalry = [0.1, 2]", "rivalry must be at most 1"),
        ("[vary]\nrivalry = []", "needs a list"),
        ("[vary]\nrivalry = { from = 0, to = 1 }", "needs its count"),
        ("[vary]\nrivalry = { from = 0, to = 1, cont = 3 }", "Did you mean 'count'"),
        ("[vary]\nrivalry = { from = 0, to = 1, step = 0.3 }", "equal parts"),
        ("[vary]\nrivalry = { from = 0, to = 1, step = 0 }", "equal parts"),
        ('[vary]\nslip = { from = 0, to = 1, count = 3, scale = "log" }', "above 0"),
        ("[vary]\nrule = { from = 0, to = 1, count = 3 }", "not a number"),
        ("[vary]\nseed = [1, 2]", "replicates vary it"),
        ("[fixed]\nslip = 0\n[vary]\nslip = [0.1]", "under both"),
        ("replicates = 0", "from 1 to"),
        ("replicates = true", "whole number"),
        ('design = "sobel"', "Did you mean 'sobol'"),
        ('design = "sobol"\nsamples = 100\n[vary]\nslip = "0:1"', "64 or 128"),
        ("samples = 8", "goes with the designs"),
        ('scenario = "karate-clb"', "Did you mean 'karate-club'"),
        ('[[cases]]\nname = "a"\n[[cases]]\nname = "a"', "Case 2: An earlier case"),
        ("[cases]\nslip = 0", r"\[\[cases\]\]"),
    ],
)
def test_a_faulty_file_gets_a_message(read, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text)
    assert "sweep.toml" in str(refusal.value)


@pytest.mark.parametrize(
    "settings",
    [
        {"vary": {"rivalry": "0:1:1000000000000"}},
        {"vary": {"steps": range(10**15)}},
        {"vary": dict.fromkeys(["rivalry", "slip", "mutation", "openness", "shunning"], "0:1:200")},
        {"vary": {"rivalry": "0:1:101"}, "replicates": 10_000},
        {"vary": {"rivalry": "0:1", "slip": "0:1"}, "design": "sobol", "samples": 65_536},
    ],
)
def test_a_design_past_the_limit_is_refused_before_it_is_expanded(settings, monkeypatch):
    monkeypatch.delattr(Plan, "cells")
    with pytest.raises(InputError, match=r"100,000|1,000,000"):
        plan_for(**settings)


def test_notices_are_for_what_no_cell_uses():
    plan = plan_for(fixed={"table": 4, "selection": 2}, vary={"rule": "best,fermi"})
    assert plan.check() == ["table does not apply with Faspeel, and is ignored."]
    assert "range 0:1" in plan_for(design="hypercube", samples=4, vary={"slip": (0, 1)}).check()[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(read, sweep_file, encoding):
    text = sweep_file.read_text(encoding="utf-8").replace("\n", "\r\n").replace("[vary]", "[Vary]")
    assert read(text.replace("from", "From").encode(encoding)) == plan_for(sweep_file)


def test_no_mangled_file_gives_anything_but_a_plan_or_a_message(read):
    lines = [
        *('design = "hypercube"', "samples = 4", "replicates = 2", "seed = 1", "every = 2", 'title = "t"'),
        *('scenario = "karate-club"', "[fixed]", "steps = 3", 'graph = "ring"', "degree = 4", "[vary]"),
        *("slip = { from = 0.1, to = 0.5, count = 3 }", "agents = { from = 20, to = 40, step = 10 }"),
        *('rule = ["best"]', 'events = ["1:slip=0.1"]', "[[cases]]", 'name = "a"', "mixing = 0.1"),
    ]
    odd = ["nan", "-inf", "-1", "0", "1e308", "true", '""', "[]", "{}", "[[1]]", "[{}]", "1979-05-27"]
    odd += ['"a:b"', '"\\u0000"', "{ a = 1 }", "9" * 30, '"0:1:2:log"', '["", 1]', '"x.csv"', "0.5"]
    lot, plans = random.Random(1), 0
    for _ in range(600 * EFFORT):
        kept = [line for line in lines if lot.random() < (0.9 if line.startswith("[") else 0.4)]
        for number, line in enumerate(kept):
            if "=" in line and lot.random() < 0.15:
                words = line.split(" ")
                at = lot.choice([n for n, word in enumerate(words) if word == "="]) + 1
                words[at:] = [lot.choice(odd), *words[at + 1 :] * (at > 2)]
                kept[number] = (
                    " ".join(words).replace(" to", ", to").replace(" count", ", count").replace(",,", ",")
                )
        try:
            plan = read("\n".join(kept))
            plan.check()
        except InputError:
            continue
        plans += 1
        assert Plan.from_data(json.loads(json.dumps(plan.as_data(points=True)))) == plan
    assert plans > 30
