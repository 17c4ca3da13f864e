"""Taking one thing out of a run on Watch leaves the rest as it was."""

from memetics.parameters.schema import Parameters
from memetics.viz.dashboard.uploads import Upload
from memetics.viz.dashboard.watch.compare import _differences
from memetics.viz.dashboard.watch.state import Watching
from tests.viz.dashboard.watch.test_own_memes import session_at


def test_removing_a_runs_own_event_keeps_the_settings_that_wait():
    session = session_at(8, events=[{"step": 3, "set": {"rivalry": 0.1}}])
    watching = session.keep(Watching)
    watching.edit({"mutation": "0.1"})
    watching.undo(session.timeline.start.events[0])
    watching.follow_run()
    assert not session.timeline.plan.events and watching.edits == {"mutation": "0.1"}


def test_leaving_out_the_table_keeps_the_graphs_layout():
    files = [("ties.csv", b"a,b\n"), ("agents.csv", b"name\na\nb\n")]
    upload = Upload(files, {"read_as": "two-mode", "society": "club"})
    assert upload.without_table() == (files[:1], {"read_as": "two-mode"})


def test_a_long_list_of_differences_says_how_many_it_leaves_out():
    events = [{"step": step, "set": {"mutation": step / 100}} for step in range(1, 24)]
    differences = _differences(Parameters(seed=1, events=events), Parameters(seed=1), ("A", "B"))
    assert len(differences) == 21 and differences[-1] == "And 3 more."
