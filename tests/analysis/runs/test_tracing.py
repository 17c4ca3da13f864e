from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import memetics
from memetics import InputError, analyse
from memetics.analysis.runs.lineages import find_lineages
from memetics.analysis.runs.tracing import trace_changes
from memetics.viz.figures.analyses.descent import nested_bands

SMALL = {"agents": 40, "steps": 25, "seed": 4, "mutation": 0.2, "luck": False}
MIXED = "0.5:share/honest/believe,0.5:edge/bluff/believe"
EVENTS = [
    "0:plant=spoil/bluff/doubt:count=2",
    "5:plant=edge/bluff/once:count=6:where=hubs:zealots",
    "9:rule=conform",
    "15:rule=best",
]
RUNS = {
    "synchronous": ("bluff", {}),
    "random order": ("bluff", {"order": "random", "start": MIXED}),
    "birth-death": ("bluff", {"rule": "birth-death"}),
    "meme by meme": ("edge/bluff", {"transmission": "meme", "start": "random"}),
    "meme by meme in random order": ("bluff", {"transmission": "meme", "order": "random", "start": MIXED}),
    "shunning": ("bluff", {"shunning": 0.8, "start": MIXED}),
    "conform while shunning": ("bluff", {"rule": "conform", "shunning": 0.8, "start": MIXED}),
    "conform in random order": (
        "share",
        {"rule": "conform", "order": "random", "start": "random", "mutation": 1},
    ),
    "events": ("bluff", {"events": EVENTS, "shunning": 0.3}),
    "matrix": ("defect", {"game": "matrix", "luck": None}),
    "the second of two games": ("cash", {"game": "both", "steps": 12, "start": "random"}),
}


@cache
def run_of(name):
    meme, values = RUNS[name]
    return meme, memetics.run(**{key: value for key, value in (SMALL | values).items() if value is not None})


def holding(record, memes, audience=0):
    """By (step, agent), from the record alone."""
    words = set(memes.split("/"))
    number, game = next(
        (n, game) for n, game in enumerate(record.parameters.games) if words <= set(game.places)
    )
    holds = np.array([words <= {meme.name for meme in game.memes_of(n)} for n in range(len(game.strategies))])
    return np.array([holds[snapshot.memes[:, number, audience]] for snapshot in record.snapshots])


@pytest.mark.parametrize("name", RUNS)
def test_every_copy_is_from_a_holder_along_a_tie_that_existed(name):
    meme, run = run_of(name)
    cases = analyse.outbreak(run, meme).tables["all_cases"]
    copies = cases[cases.cause == "copy"]
    assert len(copies) > 5 and copies.parent.notna().all()
    for step, caught in copies.groupby("caught"):
        ties = set(map(tuple, run.record.ties_at(step - 1).tolist()))  # shunning follows imitation
        assert {tuple(sorted(pair)) for pair in zip(caught.agent, caught.source, strict=True)} <= ties
    parents = cases.loc[copies.parent].set_index(copies.index)
    assert (parents.agent == copies.source).all() and (parents.outbreak == copies.outbreak).all()
    assert (parents.case < copies.case).all() and (parents.lost.fillna(999) >= copies.caught).all()
    if "random" not in name and name != "birth-death":
        assert (parents.caught < copies.caught).all()


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.parametrize("audience", [0, 1])
def test_the_cases_are_just_the_holders_in_the_record(name, audience):
    meme, run = run_of(name)
    expected = holding(run.record, meme, audience)
    found = np.zeros_like(expected, int)
    cases = analyse.outbreak(run, meme, audience=("kin", "stranger")[audience]).tables["all_cases"]
    for agent, caught, lost in zip(cases.agent, cases.caught, cases.lost.fillna(999), strict=True):
        found[caught:lost, agent] += 1
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("name", RUNS)
def test_the_lineages_add_up_to_the_strategies_in_the_record(name):
    record = run_of(name)[1].record
    game = len(record.parameters.games) - 1
    lineages, moves = find_lineages(trace_changes(record, game, 0), record.graph.agents)
    census = np.zeros((len(record.snapshots), 120), int)
    for step, lineage, amount in moves:
        census[step:, lineages[lineage].strategy] += amount
    np.testing.assert_array_equal(
        census, [np.bincount(s.memes[:, game, 0], minlength=120) for s in record.snapshots]
    )
    assert all(one.parent < number for number, one in enumerate(lineages))


@pytest.mark.parametrize("name", ["synchronous", "random order"])
def test_a_mutant_lineage_is_one_meme_from_its_parent(name):
    lineages, _ = find_lineages(trace_changes(run_of(name)[1].record, 0, 0), 40)
    memes = np.array(memetics.FASPEEL.strategies)
    assert {one.cause for one in lineages[2:]} == {"mutation"}
    assert all(
        (memes[one.strategy] != memes[lineages[one.parent].strategy]).sum() == 1 for one in lineages[2:]
    )


def test_each_band_of_a_muller_plot_lies_inside_its_parents_and_clear_of_its_siblings():
    found = analyse.muller(run_of("synchronous")[1], smallest=0.04)
    parents = [0, *found.table().parent.fillna(0)]
    shares = found.tables["shares"].drop(columns="step").to_numpy()
    bands = {lineage: edges for lineage, *edges in nested_bands(shares, parents)}
    np.testing.assert_allclose(bands[0][1], 1)
    assert max(parents) > 1
    for child in range(1, len(parents)):
        (low, high), (outer_low, outer_high) = bands[child], bands[parents[child]]
        assert (low >= outer_low - 1e-12).all() and (high <= outer_high + 1e-12).all()
        assert all(
            (bands[n][1] <= low + 1e-12).all() for n in range(1, child) if parents[n] == parents[child]
        )


def test_the_models_are_those_in_the_record():
    meme, run = run_of("synchronous")
    copies = analyse.outbreak(run, meme).tables["all_cases"].query("cause == 'copy'")
    assert [run.record.snapshots[case.caught].copied[case.agent] for case in copies.itertuples()] == list(
        copies.source
    )


def test_plants_are_told_from_mutations():
    events = "3:plant=edge/bluff/believe:agents=1,2,30"
    run = memetics.run(**SMALL | {"events": events, "mutation": 1, "steps": 3, "pool": "honest,bluff"})
    cases = analyse.outbreak(run, "bluff").tables["all_cases"].query("caught == 3")
    assert set(cases.agent[cases.cause == "plant"]) == {1, 2, 30} - set(
        np.flatnonzero(holding(run.record, "bluff")[2])
    )
    assert (cases.cause == "mutation").any()


def test_a_closed_border_is_never_credited_under_conform():
    run = memetics.run(**SMALL | {"rule": "conform", "start": MIXED, "openness": 0, "mixing": 0.4})
    cases = analyse.outbreak(run, "bluff").tables["all_cases"]
    assert (cases.cause == "copy").any() and not cases.crossed.any()
    assert "conform" in analyse.outbreak(run, "bluff").caption


def test_crossings_and_the_reproduction_number_follow_from_the_tree():
    run = memetics.run(**SMALL | {"mutation": 0, "events": "2:plant=edge/bluff/believe:count=1:zealots"})
    found = analyse.outbreak(run, "bluff")
    tree, society, windows = found.table(), run.record.graph.society, found.tables["reproduction"]
    crossings = [case.case for case in tree[1:].itertuples() if society[case.agent] != society[case.source]]
    assert crossings and list(found.tables["crossings"].case) == crossings
    assert (windows.cases * windows.reproduction_number).sum() == pytest.approx(len(tree) - 1)
    assert "planted" in found.sentences[1]


def test_tracing_a_model_leaves_its_digest_alone_and_a_wrong_digest_is_noticed():
    watched, unwatched = (memetics.SocietyModel(**SMALL).simulation for _ in range(2))
    watched.advance(10)
    analyse.outbreak(watched, "bluff")
    watched.advance(10)
    unwatched.advance(20)
    assert watched.digest == unwatched.digest
    with pytest.raises(InputError, match="results differ"):
        analyse.muller(replace(watched.record(), digest="0" * 12))


def test_a_users_own_meme_can_be_traced():
    game = memetics.FASPEEL.with_meme(
        "aim", "late", "wants a match from six on", lambda view: view.score >= 6
    )
    run = memetics.run(
        game=game, agents=20, steps=3, seed=1, start="0.5:late/honest/believe,0.5:spoil/bluff/doubt"
    )
    holders = analyse.outbreak(run, "late").tables["holders"].all_outbreaks
    assert list(holders) == list(holding(run.record, "late").sum(axis=1))


def test_a_meme_that_never_appears_has_no_outbreak():
    found = analyse.outbreak(memetics.run(**SMALL | {"mutation": 0}), "bluff")
    assert found.table().empty and found.sentences == ("Nobody ever holds bluff towards kin in this run.",)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"meme": "blufff"}, "Did you mean 'bluff'"),
        ({"meme": "bluff/honest"}, "No strategy holds"),
        ({"audience": "friends"}, "no audience"),
        ({"number": 999}, "no number 999"),
    ],
)
def test_bad_input_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        analyse.outbreak(run_of("synchronous")[1], **options)
