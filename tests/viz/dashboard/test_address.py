import pytest

from memetics.core.errors import InputError
from memetics.engines.timeline import Timeline
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import read_token, write_token
from memetics.viz.dashboard.address import read_address, write_address

START = Parameters(seed=3, agents=20, steps=12, names="A & B,#C+", events="9:mutation=0.5")


@pytest.fixture
def timeline():
    timeline = Timeline(START)
    for step, fields in [(6, {"plant": "edge/bluff/believe", "count": 3}), (2, {"set": {"rivalry": "0.1"}})]:
        timeline.seek(step)
        timeline.intervene(**fields)
    return timeline


@pytest.mark.parametrize("step", [0, 2, 4, 10, 15])
def test_an_address_gives_back_the_whole_work_and_is_a_token_of_the_part_in_view(timeline, step):
    timeline.seek(step)
    address = write_address(timeline, pin := START.changed(slip=0.1))
    opening = read_address(address)
    assert (opening.parameters, opening.step, opening.pin, opening.notices) == (START, step, pin, ())
    again = Timeline(opening.parameters, opening.interventions)
    assert write_token(again.plan) == write_token(timeline.plan)
    assert read_token(address) == read_token(timeline.query)
    for each in (timeline, again):
        each.seek(16)
    assert again.simulation.digest == timeline.simulation.digest


def test_a_plain_run_needs_no_fragment():
    (timeline := Timeline(Parameters(seed=1, agents=20))).seek(3)
    assert write_address(timeline, None) == timeline.query


@pytest.mark.parametrize(
    ("old", "new", "fault"), [("v=1&seed=3", "v=1&seed=4", "another run"), ("count=3", "cou", "damaged")]
)
def test_the_query_decides_when_the_fragment_disagrees(timeline, old, new, fault):
    opening = read_address(write_address(timeline, None).replace(old, new))
    assert fault in opening.notices[0] and not opening.interventions


@pytest.mark.parametrize("added", ["fbclid=abc", "utm_source=x&utm_medium=y", "si=1", "gclid=Z&ref=z"])
def test_what_sites_add_to_a_link_is_ignored(added, cli):
    for link in (f"v=1&seed=7&steps=1&{added}", f"{added}&v=1&seed=7&steps=1"):
        assert read_address(link) == read_address("v=1&seed=7&steps=1")
    assert read_address(added) is None
    assert cli("run", f"http://localhost:8765/?v=1&seed=7&steps=1&agents=20&{added}").code == 0


def test_a_strange_key_gets_a_notice_and_a_misspelt_one_a_refusal():
    assert "'xyzzy'" in read_address("v=1&seed=7&xyzzy=1").notices[0]
    with pytest.raises(InputError, match="Did you mean 'rivalry'"):
        read_address("v=1&seed=7&rivalri=0.2")
