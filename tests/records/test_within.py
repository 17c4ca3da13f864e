"""The measures of both societies' kin together, also where Memetics 1.0 did not keep them."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import memetics
from memetics.core.errors import InputError
from memetics.dynamics.measures import measure
from memetics.dynamics.state import KIN, STRANGER
from memetics.dynamics.tally import tally_width, view_tally
from memetics.games import games_named
from memetics.records.folder import save_record

pytestmark = pytest.mark.usefixtures("cli")  # for its empty working folder

RELEASED = Path(__file__).parents[1] / "released"


def test_within_pools_the_counts_of_kin_and_is_no_mean_of_the_two_shares():
    games = games_named("faspeel")
    tally = view_tally(np.zeros((1, tally_width(games)), np.int64), games)
    counted = [games[0].counts.index(name) for name in ("both_ten", "rounds")]
    for society, audience, numbers in ((0, KIN, (9, 10)), (1, KIN, (3, 30)), (0, STRANGER, (0, 60))):
        tally.counts[0, 0, society, audience, counted] = numbers
        tally.seats[0, 0, society, audience] = numbers[::-1]
    found = measure(games, tally, np.ones(1))
    assert (found["cooperation_within"], found["payoff_within"], found["cooperation"]) == (0.3, 0.3, 0.12)


def test_mesa_collects_within_unless_a_reporter_has_the_name():
    model = memetics.SocietyModel(
        agents=20, seed=1, start="random", model_reporters={"trust_within": lambda _: 7}
    )
    model.step()
    collected = model.datacollector.get_model_vars_dataframe()
    assert list(collected["lying_within"]) == list(model.record().steps["lying_within"])
    assert list(collected["trust_within"]) == [7, 7]


def test_a_claim_within_is_cited_and_read_in_either_wording():
    cited = memetics.run(agents=30, steps=3, seed=1).cite(claim="cooperation_within@2")
    assert "within the societies was" in cited
    for text in (cited, cited.replace("within the societies", "among kin")):
        Path("essay.md").write_text(text, encoding="utf-8")
        assert memetics.verify("essay.md", strict=True).ok


def test_an_old_record_of_two_societies_says_that_its_token_gives_within():
    old = memetics.load(RELEASED / "records" / "faspeel")
    with pytest.raises(InputError, match=r"before Memetics measured cooperation_within.*Give its token"):
        old.cite(claim="cooperation_within@end")
    assert "cooperation_within@end=" in memetics.cite(old.token, claims="cooperation_within@end")


def test_an_old_record_with_no_border_gets_its_shares_within():
    record = memetics.run(agents=30, steps=3, seed=1, mixing=0).record
    old = record.steps.drop(columns=record.steps.filter(like="_within").columns)
    steps = memetics.load(save_record(replace(record, steps=old), "old")).steps
    assert steps["cooperation_within"].equals(record.steps["cooperation_within"])
    assert "payoff_within" not in steps
    assert memetics.verify("old").ok


def test_an_old_sweep_grows_in_its_own_columns_and_says_what_it_lacks(cli):
    folder = Path(shutil.copytree(RELEASED / "sweep", "sweep"))
    before = list(memetics.load_sweep(folder).runs)
    cli("sweep", "--out", folder, "--replicates", 3, "--workers", 1)
    grown = memetics.load_sweep(folder)
    assert (grown.done, list(grown.runs)) == (6, before)
    assert sorted(path.name for path in folder.glob("*.csv")) == ["runs.csv", "summary.csv"]
    assert "cooperation_within" not in grown.series
    assert memetics.verify(folder, sample="all").ok
    for read in (grown.read_runs, grown.read_series):
        with pytest.raises(InputError, match="begun before Memetics measured cooperation_within"):
            read(["cooperation_within"])
