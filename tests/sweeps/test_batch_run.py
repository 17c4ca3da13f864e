import mesa
import pandas as pd
import pytest

import memetics


@pytest.mark.parametrize("processes", [1, 2])
def test_mesas_batch_run_gives_the_runs_of_a_sweep(reference, processes):
    seeds = reference.runs["seed"][:2].tolist()
    rows = mesa.batch_run(
        memetics.SocietyModel,
        {"agents": 40, "steps": 30, "rivalry": [0.0, 1.0], "mixing": 0.2, "seed": seeds},
        number_processes=processes,
        max_steps=1000,
        data_collection_period=1,
        display_progress=False,
    )
    table = pd.DataFrame(rows)
    assert table["RunId"].nunique() == 4
    for (rivalry, seed), run in table.groupby(["rivalry", "seed"]):
        ours = reference.series.query(
            f"rivalry == {rivalry} and mixing == 0.2 and replicate == {seeds.index(seed)}"
        )
        assert run["Step"].tolist() in (list(range(30)), list(range(31)))  # Mesa 3.3 leaves out the last
        assert run["payoff"].tolist() == pytest.approx(ours["payoff"].tolist()[: len(run)])
