"""Who is wronged and warned, against a diary that is kept here from the coins of each round."""

import copy
from collections import Counter
from unittest import mock

import networkx as nx
import numpy as np
import pytest

from memetics import InputError, Parameters, Simulation, SocietyModel
from memetics.core.randomness import branch
from memetics.dynamics import bout
from memetics.engines import fast
from memetics.engines.timeline import Timeline
from memetics.engines.tracing import follow_strategies
from memetics.games.encounter import WARNED, WRONGED
from memetics.games.faspeel.scenes import narrate
from memetics.games.faspeel.trace import trace
from memetics.runs.simulate import simulate

MEMES = "grudge=walk when wronged, otherwise believe;gossip=doubt when warned, otherwise believe"
START = "0.3:edge/bluff/grudge,0.2:share/honest/grudge,0.3:share/honest/gossip,0.2:guard/babble/gossip"
SMALL = Parameters(memes=MEMES, start=START, agents=20, degree=4, mixing=0.2, target=4, steps=6, seed=1)


class Diary:
    def __init__(self):
        self.wrongs = set()  # (step, victim, culprit)
        self.ties = []

    def recalls(self, step, memory, me, other):
        def misled(victim):
            return any((past, victim, other) in self.wrongs for past in range(step - memory, step))

        known_to_both = nx.common_neighbors(self.graph, me, other)
        return WRONGED * misled(me) + WARNED * any(map(misled, known_to_both))

    def follow_ties(self, ties):
        moved = [set(old) for old, new in zip(self.ties, ties, strict=False) if old != new]
        self.wrongs = {wrong for wrong in self.wrongs if set(wrong[1:]) not in moved}
        self.ties, self.graph = ties, nx.Graph(ties)

    def check_bout(self, run):
        """Play each tie of the present step anew, and hold the run to it. Gives what was recalled."""
        state, values, game = run.state, run.in_force, run.games[0]
        self.follow_ties(state.ties.tolist())
        recalled, stalled = [], 0
        for tie, pair in enumerate(self.ties):
            recalls = [self.recalls(run.step, values.memory, *ends) for ends in (pair, pair[::-1])]
            audience = int(state.society[pair[0]] != state.society[pair[1]])
            strategies = state.memes[pair, 0, audience].tolist()
            key = bout.encounter_key(bout.bout_key(run.engine.settings, run.step), buffers_of(run), tie)
            rounds = []
            for number in range(values.rounds):
                turns = trace(*strategies, branch(bout.playing_key(key), number), values.slip, game, recalls)
                stalled += max(turns[-1].after.mover.score, turns[-1].after.other.score) < values.target
                rounds.append(turns)
                for turn in (turn for turn in turns if turn.action == "bump"):
                    is_crossed = game.memes_of(strategies[turn.seat])[-1].name == "crossed"
                    if turn.before.other.cover ^ is_crossed != turn.before.other.secret:
                        self.wrongs.add((run.step, pair[turn.seat], pair[1 - turn.seat]))
            if run.step == SMALL.steps:
                told = [scene.seats for turns in rounds for scene in narrate(turns, ["Ann", "Bo"], "")]
                assert [scene.seats for scene in run.replay(tie).scenes] == told
            recalled.append(recalls)
        assert state.recalls.tolist() == recalled
        assert run.history.measures(-1)["stalled"][0] == stalled / (len(self.ties) * values.rounds)
        return np.ravel(recalled).tolist()


def buffers_of(run):
    return run.engine.game_buffers[0][0]


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"memory": 3, "shunning": 0.4, "rounds": 2},
        {"order": "random", "slip": 0.1, "events": "2:memory=0;4:memory=2", "mutation": 0.3},
        pytest.param({"game": "both", "memory": 2, "graph": "complete", "agents": 8}, marks=pytest.mark.slow),
    ],
)
def test_the_wronged_and_the_warned_are_those_of_the_diary(values):
    run, diary, seen = Simulation(SMALL.changed(**values)), Diary(), Counter()
    assert not any(diary.check_bout(run))
    for _ in range(SMALL.steps):
        run.advance()
        seen.update(diary.check_bout(run))
    assert seen.keys() == {0, WRONGED, WARNED, WRONGED + WARNED}
    assert bool(run.history.moves) == ("shunning" in values)


@pytest.mark.parametrize("memory", [0, 1, 3])
def test_a_grudge_lasts_as_long_as_the_memory(memory):
    # Both always lie, so every round that is played leaves a grudge, which stalls the next ones.
    pair = {"graph": nx.path_graph(2), "split": 1, "memes": f"{MEMES};false=lie", "memory": memory}
    run = simulate(Parameters(**pair, start="share/false/grudge", mutation=0, steps=11, seed=1).loaded())
    assert run.history.measures()["stalled"].tolist() == [step % (memory + 1) > 0 for step in range(12)]


def test_the_fresh_games_of_random_order_recall_the_last_bout():
    run, diary = SocietyModel(SMALL, order="random", engine="plain", agents=12).simulation, Diary()
    diary.check_bout(run)
    given, play_seated = [], bout.play_seated

    def watch(state, buffers, seats, key):
        given.append((*buffers.agent[:2].tolist(), *buffers.encounter.recalls[:2].tolist()))
        return play_seated(state, buffers, seats, key)

    with mock.patch.object(bout, "play_seated", watch):
        run.advance()
    assert len(given) > 2 * len(diary.ties) and any(entry[2] for entry in given[: -len(diary.ties)])
    for one, other, *recalls in given:
        assert recalls == [diary.recalls(1, 1, one, other), diary.recalls(1, 1, other, one)]


@pytest.mark.parametrize(
    "values",
    [
        {"shunning": 0.3, "memory": 2},
        {"order": "random"},
        pytest.param({"game": "both"}, marks=pytest.mark.slow),
    ],
)
def test_both_engines_remember_alike_on_any_threads(values):
    parameters = SMALL.changed(steps=3, **values)
    plain = simulate(parameters, engine="plain")
    with mock.patch.dict(fast.GRAIN, dict.fromkeys(fast.GRAIN, 1)):
        others = [simulate(parameters, threads=threads) for threads in (1, 3)]
    for other in others:
        assert other.digest == plain.digest != simulate(parameters.changed(memory=0)).digest
        assert all(one.tobytes() == two.tobytes() for one, two in zip(plain.state, other.state, strict=True))


@pytest.mark.parametrize("event", [{"plant": "share/honest/gossip", "count": 12}, {"set": {"memory": 1}}])
def test_a_bout_that_is_played_again_leaves_no_trace(event):
    parameters = SMALL.changed(memory=3)
    run = Simulation(parameters)
    run.advance(3)
    untouched = run.copy()
    run.intervene(**event)
    for each in (run, untouched):
        each.advance(3)
    assert run.digest == simulate(parameters.changed(events=[{"step": 3, **event}])).digest
    assert untouched.digest == simulate(parameters).digest != run.digest


def test_rewinding_and_copying_bring_the_memory_along():
    parameters = SMALL.changed(memory=2, steps=12)
    timeline, model = Timeline(parameters), SocietyModel(parameters)
    for step in (12, 9, 12):
        timeline.seek(step)
    for step in range(12):
        model = copy.deepcopy(model) if step == 5 else model
        model.step()
    assert timeline.simulation.digest == model.simulation.digest == simulate(parameters).digest


def test_memory_is_ignored_unless_a_meme_remembers():
    usual = Parameters(agents=20, steps=3, seed=1, memes="shy=walk when misled, otherwise believe")
    run = simulate(usual.changed(memory=5))
    assert run.token == simulate(usual).token and not run.state.misled_at.size
    assert run.notices == ("memory does not apply with memes that remember nothing, and is ignored.",)
    assert "memory=5" in simulate(SMALL.changed(memory=5)).token


def test_a_model_that_remembers_nothing_may_have_a_memory_of_its_own():
    model, remembering = SocietyModel(agents=20, seed=1), SocietyModel(SMALL)
    model.memory, remembering.memory = 0.9, 4
    assert (model.memory, model.notices, remembering.simulation.in_force.memory) == (0.9, [], 4)


def test_luck_cannot_be_turned_off_in_mid_run():
    with pytest.raises(InputError, match="nothing to remember"):
        SMALL.changed(events="3:luck=off")


def test_tracing_follows_memes_that_remember():
    parameters = SMALL.changed(mutation=0.3, events="2:plant=edge/bluff/gossip:count=3")
    held = {}
    for step in follow_strategies(Simulation(parameters), 0, 0):
        held |= {change.agent: change.strategy for batch in step.batches for change in batch}
    assert [held[agent] for agent in range(20)] == simulate(parameters).state.memes[:, 0, 0].tolist()
