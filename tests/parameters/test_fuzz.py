"""Whatever is typed, the only outcomes are parameters that survive a round trip, or an InputError."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from memetics import InputError, Parameters
from memetics.parameters.catalogue import catalogue
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.tokens import read_token, write_token
from tests.fuzzing import EFFORT

WORDS = [
    *[
        "share",
        "edge",
        "bluff",
        "honest",
        "believe",
        "once",
        "crossed",
        "random",
        "curious",
        "rush",
        "mind",
        "cooperate",
        "bury",
    ],
    *[
        "plant",
        "count",
        "where",
        "hubs",
        "zealots",
        "agents",
        "named",
        "payoff",
        "set",
        "society",
        "a",
        "rivalry",
        "pool",
        "rule",
        "luck",
        "step",
    ],
    *["0", "1", "0.5", "50%", "1e9", "1e-400", "nan", "-1", "٣", "²", "99999999999999999999", "on"],
    *["/", "/", "+", ",", ",", ":", ":", ";", "=", "=", "-", "%", "[", "{", '"', "\x00", "\n"],
    *(
        "share/honest/believe",
        "curious/rush/mind",
        "0.5:random",
        "3:plant=random:count=2",
        "2:rivalry=0",
        " ",
    ),
]
phrases = st.lists(st.sampled_from(WORDS), max_size=7).map("".join)
scalars = phrases | st.floats() | st.integers() | st.none() | st.booleans() | st.text(max_size=5)
anything = scalars | st.lists(
    scalars | st.dictionaries(st.sampled_from(WORDS), scalars, max_size=4), max_size=4
)
names = st.sampled_from(["start", "start_a", "pool", "events"]) | st.sampled_from(
    sorted(catalogue().keys() - {"graph", "nodes"})
)


@settings(max_examples=500 * EFFORT)
@given(st.sampled_from(["faspeel", "both", "matrix"]), names, anything)
def test_any_value(game, name, value):
    with contextlib.suppress(InputError):
        parameters = Parameters(**{"game": game, name: value}).effective()
        token = write_token(parameters)
        try:
            assert read_token(token).parameters == parameters
        except InputError as error:
            raise AssertionError(token) from error


@settings(max_examples=150 * EFFORT)
@given(
    st.lists(
        st.tuples(names | st.sampled_from(["scenario", "graph", "[[events]]\nstep"]), phrases, st.booleans()),
        max_size=3,
    )
)
def test_any_scenario_file(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_text("\n".join(f'{k} = "{v}"' if quote else f"{k} = {v}" for k, v, quote in lines), "utf-8")
    try:
        assert isinstance(parameters_for(path), Parameters)
    except InputError as error:
        assert "fuzzed.toml" in str(error)
