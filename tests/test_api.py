import pytest

import memetics
from memetics.core.errors import InputError

SMALL = {"seed": 7, "agents": 30, "steps": 4}


@pytest.fixture(scope="module")
def run():
    return memetics.run(**SMALL, names="<b>Us</b>,Them")


def test_a_run_has_its_tables_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    told = []
    run = memetics.run(**SMALL, progress=lambda *counts: told.append(counts))
    assert run.steps["step"].tolist() == [0, 1, 2, 3, 4]
    assert (len(run.agents), len(run.ties), run.graph().number_of_edges()) == (5 * 30, 90, 90)
    assert (run.final["step"], run.parameters.seed, run.reproduced, told[-1]) == (4, 7, None, (4, 4))
    assert not list(tmp_path.iterdir())


def test_changing_a_table_changes_no_record(tmp_path):
    run = memetics.run(**SMALL, progress=True)
    run.steps["cooperation"] = -1.0
    run.memes["share"] = 2.0
    loaded = memetics.load(run.save(tmp_path))
    assert (loaded.steps["cooperation"][0], loaded.folder) == (1, tmp_path)
    assert run.steps["cooperation"][0] == -1


def test_a_token_or_a_run_is_reproduced_unless_something_is_changed(run):
    assert memetics.run(run.token).reproduced
    assert memetics.run(run, seed=7, names="A,B").reproduced
    assert memetics.run(run.token, steps=3).reproduced is None
    with pytest.warns(memetics.Notice, match="not 000000000000 as cited"):
        assert memetics.run(run.token.replace(run.digest, "0" * 12)).reproduced is False


def test_notices_are_warnings_at_the_callers_line():
    with pytest.warns(memetics.Notice, match="table does not apply") as caught:
        memetics.run(**SMALL, table=4)
    assert caught[0].filename == __file__


def test_an_unusable_folder_is_refused_before_the_first_step(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(InputError, match="other files"):
        memetics.run(**SMALL, out=tmp_path, progress=lambda *counts: pytest.fail("It ran."))


def test_a_mesa_model_becomes_a_run(run):
    model = memetics.SocietyModel(**SMALL)
    for _ in range(4):
        model.step()
    assert memetics.Run(model.record()).id == run.id


def test_a_run_cites_itself(run):
    citation = run.cite(claim="cooperation@0")
    assert "claim=cooperation@0" in citation and run.digest in citation


def test_a_run_shows_itself_with_names_as_text(run):
    assert repr(run).startswith(f"<Run {run.id}: Faspeel")
    assert repr(run.summary()) == run.summary()
    shown = run._repr_html_()
    assert "&lt;b&gt;Us" in shown and "<b>Us" not in shown and "data:image/png" in shown
