"""The update rules: whom an agent copies. Each gives that model's number, or NOBODY.

A new rule is a function here, a line in `choose_model`, and its name in `settings.py` and the schema.
"""

from memetics.core.arithmetic import exp, is_below_fermi
from memetics.core.compiling import index, rule
from memetics.core.randomness import below, branch, happens, uniform
from memetics.dynamics.settings import BEST, DEATH_BIRTH, FERMI, PROPORTIONAL, Settings
from memetics.dynamics.standing import PayoffSource, standing
from memetics.dynamics.state import NOBODY, State, degree

# The draws and branches under an update's key.
PICK, ACCEPT, OPENNESS, LOTS, WHO, SLOTS, TRIES = range(7)


@rule
def choose_model(state: State, settings: Settings, payoffs: PayoffSource, agent: int, key: int) -> int:
    """Whom an agent with at least one neighbour copies."""
    if settings.rule == FERMI:
        return fermi(state, settings, payoffs, agent, key)
    if settings.rule == BEST:
        return best(state, settings, payoffs, agent, key)
    if settings.rule == PROPORTIONAL:
        return proportional(state, settings, payoffs, agent, key)
    if settings.rule == DEATH_BIRTH:
        return death_birth(state, settings, payoffs, agent, key)
    return NOBODY


@rule
def any_neighbour(state: State, agent: int, key: int) -> int:
    """A neighbour, picked by lot."""
    return index(state.neighbour[any_place(state, agent, key)])


@rule
def any_place(state: State, agent: int, key: int) -> int:
    """That neighbour's place in the state's list of neighbours."""
    return index(state.first[agent] + below(key, PICK, degree(state, agent)))


@rule
def heeds(state: State, settings: Settings, agent: int, other: int, key: int) -> bool:
    """Whether an agent would copy this other at all: kin always, and a stranger with chance `openness`."""
    openness = settings.openness[index(state.society[agent])]
    if openness >= 1 or state.society[agent] == state.society[other]:
        return True
    return happens(branch(key, OPENNESS), other, openness)


@rule
def fermi(state: State, settings: Settings, payoffs: PayoffSource, agent: int, key: int) -> int:
    """Pick a neighbour, and copy it with chance 1 / (1 + exp(−selection · (theirs − own)))."""
    model = any_neighbour(state, agent, key)
    if not heeds(state, settings, agent, model, key):
        return NOBODY
    lead = standing(payoffs, state, settings, model).payoff - standing(payoffs, state, settings, agent).payoff
    return model if fermi_copies(settings, lead, uniform(key, ACCEPT)) else NOBODY


@rule
def fermi_copies(settings: Settings, lead: float, draw: float) -> bool:
    """Whether a model that is so far ahead is copied, given a uniform draw."""
    follows_worse = is_below_fermi(draw, settings.selection * abs(lead))
    return follows_worse == (lead < 0)


@rule
def proportional(state: State, settings: Settings, payoffs: PayoffSource, agent: int, key: int) -> int:
    """Pick a neighbour, and copy it with a chance in proportion to its lead."""
    model = any_neighbour(state, agent, key)
    if not heeds(state, settings, agent, model, key):
        return NOBODY
    theirs, own = standing(payoffs, state, settings, model), standing(payoffs, state, settings, agent)
    largest_lead = settings.span * (max(theirs.played, own.played) if settings.total else 1.0)
    return model if uniform(key, ACCEPT) * largest_lead < theirs.payoff - own.payoff else NOBODY


@rule
def best(state: State, settings: Settings, payoffs: PayoffSource, agent: int, key: int) -> int:
    """Copy the best neighbour, if it does better. Ties between neighbours go by lot."""
    model, highest, tied = NOBODY, standing(payoffs, state, settings, agent).payoff, 0
    for place in range(state.first[agent], state.first[agent + 1]):
        other = index(state.neighbour[place])
        if heeds(state, settings, agent, other, key):
            payoff = standing(payoffs, state, settings, other).payoff
            if payoff > highest:
                model, highest, tied = other, payoff, 1
            elif payoff == highest and model != NOBODY:
                tied += 1
                if below(branch(key, LOTS), other, tied) == 0:
                    model = other
    return model


@rule
def death_birth(state: State, settings: Settings, payoffs: PayoffSource, agent: int, key: int) -> int:
    """Copy some neighbour. Each one's odds go as exp(selection · payoff)."""
    drawn = _EMPTY_DRAW
    for place in range(state.first[agent], state.first[agent + 1]):
        other = index(state.neighbour[place])
        if heeds(state, settings, agent, other, key):
            drawn = _enter(drawn, settings, other, standing(payoffs, state, settings, other).payoff, key)
    return drawn[0]


@rule
def draw_parent(state: State, settings: Settings, payoffs: PayoffSource, key: int) -> int:
    """For birth-death: one of all who have neighbours, drawn with weight exp(selection · payoff)."""
    agents = len(state.society)
    # Accepting an agent with its weight over the highest possible weight gives the same law as weighing
    # everyone, and spares most of the games. Under strong selection it seldom succeeds, so it gives up.
    if not settings.total:
        for attempt in range(agents):
            attempt_key = branch(branch(key, TRIES), attempt)
            agent = below(attempt_key, PICK, agents)
            if degree(state, agent):
                shortfall = settings.ceiling - standing(payoffs, state, settings, agent).payoff
                if uniform(attempt_key, ACCEPT) < exp(-settings.selection * max(shortfall, 0.0)):
                    return agent
    drawn = _EMPTY_DRAW
    for agent in range(agents):
        if degree(state, agent):
            drawn = _enter(drawn, settings, agent, standing(payoffs, state, settings, agent).payoff, key)
    return drawn[0]


# A weighted draw in progress: its winner, the highest payoff, and all weights over that one's.
_Draw = tuple[int, float, float]
_EMPTY_DRAW: _Draw = (NOBODY, 0.0, 0.0)


@rule
def _enter(drawn: _Draw, settings: Settings, agent: int, payoff: float, key: int) -> _Draw:
    winner, highest, weights = drawn
    if winner == NOBODY:
        return agent, payoff, 1.0
    weight = exp(-settings.selection * abs(payoff - highest))
    if payoff > highest:
        highest, weights, weight = payoff, weights * weight, 1.0
    weights += weight
    return (agent if uniform(branch(key, LOTS), agent) * weights < weight else winner), highest, weights
