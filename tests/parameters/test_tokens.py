import contextlib
import random
import re

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import memetics
from memetics import InputError, Parameters
from memetics.citations.essays import tokens_in_text
from memetics.citations.evidence import read_evidence
from memetics.citations.evidence.trials import new_trial
from memetics.games import games_named
from memetics.parameters.catalogue import catalogue
from memetics.parameters.tokens import OwnCodeError, read_parts, read_token, write_token
from memetics.parameters.versions import DEFAULTS
from tests.fuzzing import EFFORT
from tests.games.language.random_rules import rules

DIGEST = "0123456789ab"
WORDS = st.text(
    st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from(" &=%+#:;~\\"), min_size=1, max_size=8
)
BY_HAND = {"game", "graph", "agents", "degree", "split", "mixing", "steps", "seed", "events", "nodes"}


def plain_values(entry):
    if entry.kind == "real":
        return st.floats(entry.lowest, entry.highest)
    if entry.kind == "whole":
        return st.integers(entry.lowest, entry.highest)
    return st.booleans() if entry.kind == "switch" else st.sampled_from(entry.choices)


def strategies_of(game):
    one = st.integers(0, len(game.strategies) - 1).map(game.write)
    return one | st.tuples(one, one | st.just("random")).map("+".join)


def values_for(games):
    """A strategy for every parameter. A new kind of text parameter fails here until it is given one."""
    strategy = st.sampled_from(games).flatmap(strategies_of)
    mix = st.sampled_from(games).flatmap(
        lambda game: st.builds(
            lambda share, a, b: f"{share}%:{a},{100 - share}%:{b}",
            st.integers(1, 99),
            strategies_of(game),
            strategies_of(game) | st.just("random"),
        )
    )
    memes = st.sampled_from([name for game in games for name in game.places])
    own = [
        rules(game.vocabulary, game.loci[1].name).map("mine={}".format) for game in games if game.vocabulary
    ]
    texts = {
        "memes": st.one_of(st.none(), *own),
        "conditions": st.lists(
            st.sampled_from(["usual", "Ahead", "not level", "misled", "I hold 3", "chance 5%"])
        ),
        "prices": st.tuples(*[st.integers(1, 9)] * 3),
        **dict.fromkeys(("start", "start_a", "start_b"), strategy | mix | st.just("random")),
        "pool": st.lists(memes, min_size=1, max_size=4, unique=True) | memes.map("-{}".format),
        "names": st.tuples(WORDS, WORDS),
        "matrix": st.tuples(*[st.floats(-1e9, 1e9)] * 4),
        "society_attr": WORDS,
        "societies": st.tuples(WORDS, WORDS),
        "columns": st.tuples(WORDS, WORDS),
    }
    return {
        name: texts[name] if entry.kind == "text" else plain_values(entry)
        for name, entry in catalogue().items()
        if name not in BY_HAND
    }, strategy


def some_of(values, least, most):
    names = st.lists(st.sampled_from(sorted(values)), min_size=least, max_size=most, unique=True)
    return names.flatmap(lambda chosen: st.fixed_dictionaries({name: values[name] for name in chosen}))


def events_for(values, strategy):
    step, numbers = st.integers(0, 6), st.lists(st.integers(0, 19), min_size=1, max_size=3)
    changeable = {name: values[name] for name in values if catalogue()[name].changeable}
    plant = {"step": step, "plant": strategy, "zealots": st.booleans()}
    placed = {
        "where": st.sampled_from(["lot", "hubs", "cluster", "border"]),
        "society": st.sampled_from("ab"),
    }
    return st.lists(
        st.fixed_dictionaries({"step": step, "set": some_of(changeable, 1, 3)})
        | st.fixed_dictionaries({**plant, "count": st.integers(1, 9)}, optional=placed)
        | st.fixed_dictionaries({**plant, "agents": numbers})
        | st.fixed_dictionaries({**plant, "named": st.lists(WORDS, min_size=1, max_size=2)})
        | st.fixed_dictionaries({"step": step, "payoff": st.floats(-9, 9), "agents": numbers}),
        max_size=3,
    )


def runs_of(game):
    values, strategy = values_for(games_named(game))
    frame = st.fixed_dictionaries(
        {
            "game": st.just(game),
            "seed": plain_values(catalogue()["seed"]),
            "steps": st.integers(6, 9),
            "agents": st.sampled_from([40, 60]),
            "events": events_for(values, strategy),
        },
        optional={
            "graph": st.sampled_from([*catalogue()["graph"].choices, "given:00ff00ff00ff:undivided"]),
            "degree": st.sampled_from([4, 8]),
            "split": st.sampled_from([0.4, 1.0]),
            "mixing": st.floats(0, 0.5),
        },
    )
    return st.builds(dict.__or__, frame, some_of(values, 0, 8))


RUNS = st.one_of([runs_of(game) for game in catalogue()["game"].choices])


def parameters_of(values):
    try:
        return Parameters(**values)
    except InputError:
        assume(False)


@settings(max_examples=100)
@given(RUNS)
def test_parameters_come_back_from_their_token(values):
    parameters = parameters_of(values)
    token = write_token(parameters, DIGEST, ["cooperation@1=0.5"])
    assert read_token(token) == (parameters.effective(), DIGEST, ("cooperation@1=0.5",), 1)
    assert write_token(read_token(token).parameters, DIGEST, ["cooperation@1=0.5"]) == token
    assert re.fullmatch(r"memetics:[\w%/:,;=@&.-]+", token, re.ASCII)
    assert [found.token for found in tokens_in_text(f"It fell ({token}).")] == [token]


@settings(max_examples=20)
@given(RUNS, RUNS, st.none() | st.integers(1, 50))
def test_a_comparison_comes_back_from_its_token(first, second, replicates):
    trial = new_trial([parameters_of(first).effective(), parameters_of(second).effective()], replicates)
    again = read_evidence(read_parts(trial.token(DIGEST)))
    assert (again.sides, again.replicates) == (trial.sides, replicates)


@settings(max_examples=8)
@given(runs_of("faspeel"))
def test_a_run_rebuilt_from_its_own_record_has_the_same_digest(tmp_path_factory, values):
    from memetics.records.folder import load_record, save_record
    from memetics.runs.simulate import simulate

    # These would each cost a long run or an exact table.
    quick = {"rounds": 2, "luck": True, "order": "synchronous"}
    events = [e for e in values["events"] if "named" not in e and not e.get("set", {}).keys() & quick.keys()]
    graph = {"graph": nx.wheel_graph(24)} if "given" in values.get("graph", "") else {}
    try:
        record = simulate(parameters_of(values | quick | graph | {"events": events})).record()
    except InputError:
        assume(False)
    loaded = load_record(save_record(record, tmp_path_factory.mktemp("run") / "record"))
    assert simulate(loaded.parameters).digest == record.digest


def test_a_token_is_read_against_the_defaults_of_its_own_version(monkeypatch):
    monkeypatch.setitem(DEFAULTS, 2, {**DEFAULTS[1], "mutation": 0.5})
    assert read_token("memetics:v=1&seed=7").parameters.mutation == 0.02
    later = read_token("memetics:v=2&seed=7")
    assert later.parameters.mutation == 0.5
    assert write_token(later.parameters, version=2) == "memetics:v=2&seed=7"
    assert write_token(later.parameters, version=1) == "memetics:v=1&seed=7&mutation=0.5"


def test_no_parameter_has_the_name_of_a_key_of_the_token():
    keys = {"v", "digest", "claim", "versus", "replicates", "duel", "sweep", "sample", "samples", "whole"}
    assert not keys & catalogue().keys()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("seed=7", "starts with memetics:v="),
        ("v=99&seed=7", "upgrade"),
        ("v=1&seed=7&seed=8", "twice"),
        ("v=1&seed=7&digest=12ab", "cut short"),
        ("v=1&seed", "has no value"),
        ("v=1&sede=7", "Did you mean 'seed'"),
        ("v=1&seed=7&graph=../essay.csv", "names a file"),
        ("v=1&seed=7&graph=karate&nodes=nodes.csv", "names a file"),
        ("v=1&seed=7&replicates=3", "mean over seeds, not of one run"),
        ("v=1&duel=a,b", "of a duel"),
    ],
)
def test_a_bad_token_is_refused_with_its_cause(query, message):
    with pytest.raises(InputError, match=message):
        read_token("memetics:" + query)


def test_a_token_cannot_name_code():
    with pytest.raises(OwnCodeError):
        read_token("memetics:v=1&seed=1&game=own:os.system")


def test_mangled_tokens_give_a_message_and_never_a_traceback():
    lot = random.Random(5)
    seeds = [
        "v=1&seed=7&start=0.5:share/honest/believe,0.5:random&events=3:rivalry=0.2;4:plant=random:count=2&claim=guard/a@low:1-9=0.3",
        "v=1&seed=7&game=matrix&matrix=1,2,3,4&versus.rule=best&replicates=3&claim=lower:payoff@late=-1.5",
        "v=1&duel=edge/bluff/believe,share/honest/believe&rounds=9&seed=1&slip=0.1&claim=win_a=0.7",
        f"v=1&sweep=cases&seed=1&replicates=2&case1=x&case1.rule=best&vary.rivalry=0:1:4&sample=2&whole={DIGEST}",
        f"v=1&sweep=sobol&seed=1&replicates=2&samples=2&base.steps=4&vary.mutation=0:1&sample=2&whole={DIGEST}",
    ]
    pieces = [
        *"&=:;,/@.-%+019 \0é",
        "%00",
        "%ff",
        "1e999",
        "nan",
        "9" * 30,
        "versus.",
        "vary.",
        "&sweep=",
        "&duel=",
        "[",
        "{",
    ]
    read = 0
    for _ in range(700 * EFFORT):
        text = lot.choice(seeds)
        for _ in range(lot.randint(1, 2)):
            # Most random edits spoil a key. Edits after an equals sign reach the readers of values.
            values = [match.end() for match in re.finditer("[=:]", text)]
            at = lot.choice(values) if lot.random() < 0.7 else lot.randrange(len(text))
            text = (
                text[:at]
                + lot.choice(lot.choice([pieces, "0123456789"]))
                + text[at + lot.choice([0, 1, 1, 6]) :]
            )
        with contextlib.suppress(InputError):
            parts = read_parts(text)
            evidence = read_evidence(parts)
            assert evidence.cost().seconds > 0
            assert read_evidence(read_parts(evidence.token())).token() == evidence.token()
            read += all(map(evidence.read_claim, parts.claims))
    assert read > 15


def test_the_functions_are_exported():
    assert all(callable(getattr(memetics, name)) for name in ("cite", "compare", "verify", "verify_text"))
