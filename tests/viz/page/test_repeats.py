"""The engine in a browser gives Python's results, and the page's check says whether its numbers are right.

They are in one file so that one process builds each engine.
"""

import html
import json
import re
import subprocess
from functools import cache

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from memetics import Parameters
from memetics.citations.publishing import repeats
from memetics.citations.publishing.repeats import repeats_for
from memetics.dynamics.measures import columns
from memetics.engines.browser import build
from memetics.engines.browser.knobs import add_knobs
from memetics.engines.browser.pack import Pack
from memetics.engines.browser.subjects import subject_of
from memetics.parameters.tokens import read_parts, read_token
from memetics.records.claims import read_claim, series_of
from memetics.runs.simulate import simulate
from memetics.viz.page.scripts import runs_and_script
from tests.engines.test_engines import runs
from tests.released.test_released import HERE, TABLES, TOKENS

pytestmark = pytest.mark.slow

CHECK = """new Promise((done) => {
  const [button, status] = ["button", "[role=status]"].map((part) => document.querySelector(part));
  new MutationObserver(() => status.ariaBusy === "false" && done(status.parentElement.innerText))
    .observe(status, { attributes: true });
  button.click();
  button.click();
})"""
FINISH = """async ([key, subjects, changes]) => {
  const run = await lab.finish(key, subjects, { changes });
  return { ...run, series: run.series.map((each) => Array.from(each, String)) };
}"""
PLANTS = [
    "1:plant=random:count=5:where=border",
    "3:plant=random:count=9:where=cluster:society=a",
    "3:plant=random:agents=0,3,3:zealots",
    "3:shunning=0.7",
]


def drawn(strategy, count):
    found = []
    settings(max_examples=count, phases=[Phase.generate])(given(strategy)(lambda each: found.append(each)))()
    return found


def essay(tokens, body="", **options):
    notes = "".join(f'<p data-token="{html.escape(token)}">' for token in tokens)
    section = (
        '<section class="memetics-check"><button hidden></button><p role="status"></p><ul></ul></section>'
    )
    return f"<div>{body}{notes}{section}{repeats_for(tokens, **options).markup}</div>"


def made_in(window, pack, jobs):
    """Each job is a run's key, subjects and a reader's changes."""
    window.open(f"<div>{runs_and_script(pack)}</div>".replace("const lab =", "window.lab ="))
    return window.evaluate(f"Promise.all({json.dumps(jobs)}.map({FINISH}))")


@cache
def released():
    return essay([*TOKENS.values()])


def test_every_released_token_is_confirmed_but_those_of_duels_and_sweeps(window):
    parts = list(map(read_parts, TOKENS.values()))
    others = sum(len(each.claims) or 1 for each in parts if each.kind in ("duel", "sweep"))
    count = sum(len(each.claims) or 1 for each in parts) - others
    window.open(released())
    assert window.evaluate(CHECK).startswith(f"{count} of {count} confirmed. {others} more could not be")


@pytest.mark.parametrize("name", TABLES)
def test_a_users_graph_goes_in_only_if_it_is_given(name):
    assert TABLES[name] in repeats_for([TABLES[name]]).unrepeated
    assert not repeats_for([TABLES[name]], graph=HERE / "tables" / name).unrepeated


@cache
def random_runs():
    kinds = [("faspeel", False, 20), ("faspeel", True, 5), ("matrix", False, 8), ("matrix", True, 8)]
    kinds += [
        ("fysigunkus", False, 3),
        ("both", False, 3),
        ("both", True, 1),
        ("chess", False, 8),
        ("chess", True, 2),
    ]
    strategies = [(runs(game, order), count) for game, order, count in kinds]
    strategies += [(runs("faspeel", False, invents=True), 10), (runs("both", False, invents=True), 2)]
    pack, jobs, records = Pack(), [], []
    for each, count in strategies:
        for parameters, more in drawn(st.tuples(each, st.lists(st.sampled_from(PLANTS), max_size=2)), count):
            if parameters.split < 1:
                parameters = parameters.changed(steps=4, events=[*parameters.events, *more]).loaded()
            record = simulate(parameters).record()
            games = record.parameters.games
            names = [*columns(games), *games[-1].places, *(f"{each.name}/a" for each in record.invented[:2])]
            claims = [read_claim(f"{name}@end") for name in names]
            jobs.append([pack.add_run(parameters), [subject_of(claim, games) for claim in claims], {}])
            records.append(
                (record, [series_of(c, record.steps, record.memes, record.graph.sizes) for c in claims])
            )
    return pack, jobs, records


def test_random_runs_have_pythons_digests_measures_and_shares(window):
    pack, jobs, records = random_runs()
    for run, (record, series) in zip(made_in(window, pack, jobs), records, strict=True):
        assert run["token"] == record.token
        np.testing.assert_allclose(np.array(run["series"], float), series, rtol=1e-12, err_msg=record.token)


KNOBS = {
    "rivalry_kin": [0, 0.7],
    "rivalry_stranger": [0.2, 1],
    "mutation": [0, 0.3],
    "selection": [0, 100],
    "invention": [0, 0.5, 1],
    "rule": ["fermi", "best", "conform"],
    "openness": [0, 1],
    "shunning": [0, 0.5],
    "slip": [0, 0.2],
    "rounds": [1, 2],
}
AUTHORS = [
    {
        "start": "random",
        "rivalry_kin_a": 0.1,
        "pool": "spoil,share,-doubt",
        "events": "2:mutation=0.5;2:plant=random:count=3",
    },
    {"invention": 1, "mutation": 0.5, "graph_seed": 4, "memes": "liar=lie"},
    {"graph": "karate", "rule": "best", "events": "1:pool=honest"},
]


@cache
def readers_runs():
    pack, jobs = Pack(), []
    for values in AUTHORS:
        parameters = Parameters(agents=30, steps=6, seed=1, **values).loaded()
        offered = add_knobs(pack, parameters, KNOBS)
        assert {"rivalry_kin", "mutation", "rule", "shunning", "pool:signal"} <= offered.keys()
        plant = {
            "step": st.integers(0, 6),
            "strategy": st.sampled_from(["edge/bluff/believe", "spoil/babble/walk/crossed"]),
            "count": st.integers(1, 30),
            "where": st.sampled_from(["lot", "hubs", "cluster", "border"]),
            "zealots": st.booleans(),
        }
        changes = {
            "knobs": st.fixed_dictionaries(
                {}, optional={name: st.sampled_from(each) for name, each in offered.items()}
            ),
            "seed": st.integers(0, 2**53 - 1),
            "plants": st.lists(st.fixed_dictionaries(plant), max_size=2),
        }
        jobs += [[pack.add_run(parameters), [], each] for each in drawn(st.fixed_dictionaries(changes), 20)]
    return pack, jobs


def test_whatever_a_reader_makes_has_a_token_that_python_repeats(window):
    pack, jobs = readers_runs()
    for run, (key, _, changes) in zip(made_in(window, pack, jobs), jobs, strict=True):
        parameters = read_token(run["token"]).parameters
        again = simulate(parameters)
        assert again.digest == run["digest"], run["token"]
        assert again.graph.digest == simulate(read_token(key).parameters.until(0)).graph.digest
        assert parameters.seed == changes["seed"]
        for name in changes["knobs"].keys() & KNOBS.keys() - parameters.ignored().keys():
            assert getattr(parameters, name) == getattr(Parameters(**{name: changes["knobs"][name]}), name)


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("", "", "^2 of 2 confirmed.$"),
        (">46%<", ">47%<", "^1 of 2 confirmed. 1 number did NOT.*The text says “47%”"),
        ("=0.460000000", "=0.470000000", "^1 of 2 .*Its token claims 0.470000000.*gave 0.460000000"),
        ("382225ac5679", "382225ac5678", "^0 of 2 .*the runs gave 382225ac5679"),
        ("mutation=0.1", "mutation=0.2", "^0 of 2 .*was not published with"),
    ],
)
def test_a_page_that_was_altered_says_so(window, old, new, report):
    token = TOKENS["small-world graph"]
    number = (
        f'<a class="memetics-cited" data-token="{html.escape(token)}" data-claim="cooperation@end">46%</a>'
    )
    window.open(essay([token], number).replace(old, new))
    assert re.search(report, " ".join(window.evaluate(CHECK).split()))


def test_what_would_take_too_long_is_left_to_the_publication(monkeypatch):
    quick, slow = TOKENS["shunning"], "memetics:v=1&seed=1&replicates=900&steps=5000&digest=000000000000"
    assert [*repeats_for([slow, quick]).unrepeated] == [slow]
    monkeypatch.setattr(repeats, "MOST_TIES", 100)
    assert "too large" in repeats_for([quick]).unrepeated[quick]


def test_an_engine_is_built_once(monkeypatch):
    first = repeats_for([TOKENS["shunning"]]).markup
    monkeypatch.setattr(build, "_built", {})
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("It was built again."))
    assert repeats_for([TOKENS["shunning"]]).markup == first
