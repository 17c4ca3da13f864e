import pytest

from memetics import InputError, Parameters
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.scenarios import parameters_for

FILE = """# Calm people
title = "Calm"
Rivalry-Kin = 0.2
steps = 50

[[events]]
step = 10
plant = "edge/bluff/believe"
count = 5
"""
EXPECTED = Parameters(rivalry_kin=0.2, steps=50, events="10:plant=edge/bluff/believe:count=5")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, ending):
    path = tmp_path / "calm.toml"
    path.write_bytes(FILE.replace("\n", ending).encode(encoding))
    assert parameters_for(path) == EXPECTED


def test_values_override_the_file_which_overrides_its_scenario(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('scenario = "karate-club"\nrivalry_kin = 0.2\nmutation = 0.1\nevents = "600:slip=0.1"')
    parameters = parameters_for(path, rivalry=0.4, steps=700)
    assert (parameters.graph, parameters.rivalry_kin, parameters.mutation) == ("karate", 0.4, 0.1)


def test_a_path_in_a_file_is_taken_from_its_folder(tmp_path):
    (tmp_path / "ties.txt").write_text("a b\nb c\nc d\n")
    (tmp_path / "mine.toml").write_text('graph = "ties.txt"')
    assert parameters_for(tmp_path / "mine.toml").loaded().graph.agents == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps = 5\nmutaton = 0.1", "bad.toml: There is no parameter 'mutaton'. Did you mean 'mutation'"),
        ("steps = 5\nmutation = 0,1", "line 2.*with a point"),
        ("graph = ring", "line 1.*in quotes"),
        ("graph = “ring”", "straight quotes"),
        ("My scenario\nsteps = 5", "line 1.*start with #"),
        ("steps = 5\nsteps = 6", "line 2.*twice"),
        ("steps = 5\nSteps = 6", "twice"),
        ('scenario = "bad.toml"', "no scenario"),
        ("mutation = nan", "finite"),
        ("", "sets no parameter"),
        ("a = " + "[" * 5000, "bad.toml"),
        ("#" * 2_000_001, "larger than 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause_and_the_place(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        parameters_for(tmp_path / "bad.toml")


def test_a_misspelt_scenario_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'karate-club'"):
        parameters_for("karate-clb")


def test_every_named_scenario_is_listed_and_has_nothing_ignored(cli):
    assert [scenario["name"] for scenario in cli("scenarios", "--json").json["scenarios"]] == list(SCENARIOS)
    assert len(cli("scenarios").out.splitlines()) == len(SCENARIOS)
    for name in SCENARIOS:
        assert not parameters_for(name).notices()
