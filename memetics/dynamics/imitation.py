"""How memes change hands: imitation in either order.

An update has two halves. `study` works out a learner's new memes and writes them down, and `adopt` puts them
in place. In synchronous order everyone studies before anyone adopts.
"""

from memetics.core.compiling import index, rule
from memetics.core.randomness import FRESH_PLAY, IMITATE, address, below, branch, happens
from memetics.dynamics.bout import GameBuffers
from memetics.dynamics.genome import Genome, meme_of, parent_of, put_meme
from memetics.dynamics.settings import BIRTH_DEATH, CONFORM, Settings
from memetics.dynamics.standing import FreshGames, PayoffSource
from memetics.dynamics.state import LEARNER, MODEL, NOBODY, State, degree
from memetics.dynamics.update_rules import LOTS, SLOTS, WHO, any_neighbour, choose_model, draw_parent, heeds

_NO_MORE = 1 << 30  # above any meme


@rule
def study(
    state: State, settings: Settings, payoffs: PayoffSource, update: int, learner: int, key: int
) -> None:
    """Let a learner look at its neighbours, and write down its lesson."""
    can_learn = degree(state, learner) > 0 and not state.zealot[learner]
    model = choose_model(state, settings, payoffs, learner, key) if can_learn else NOBODY
    write_lesson(state, settings, update, learner, model, key)
    if settings.rule == CONFORM and can_learn:
        conform(state, settings, update, learner, key)


@rule
def write_lesson(state: State, settings: Settings, update: int, learner: int, model: int, key: int) -> None:
    """Write down the memes that a learner would have after copying a model, or NOBODY."""
    state.lessons[update, LEARNER], state.lessons[update, MODEL] = learner, model
    source = index(learner if model == NOBODY else model)
    for game in range(state.memes.shape[1]):
        for audience in range(2):
            state.learned[update, game, audience] = state.memes[source, game, audience]
    if settings.meme_by_meme and model != NOBODY:
        genome = settings.genome
        for locus in range(len(genome.game)):
            for audience in range(genome.audiences):
                if happens(branch(key, SLOTS), 2 * locus + audience, 0.5):
                    _note_meme(state, genome, update, learner, audience, locus)


@rule
def _note_meme(state: State, genome: Genome, update: int, holder: int, audience: int, locus: int) -> None:
    """Write one of an agent's memes into a lesson."""
    meme = meme_of(genome, state.memes, holder, audience, locus)
    parent = parent_of(genome, state.memes, holder, audience, locus)
    put_meme(genome, state.learned, update, audience, locus, meme, parent)


@rule
def conform(state: State, settings: Settings, update: int, learner: int, key: int) -> None:
    """Take the commonest meme in each slot. The learner's own wins a tie, and other ties go by lot."""
    genome = settings.genome
    for slot in range(0, 2 * len(genome.game), 2 // genome.audiences):
        locus, audience = slot // 2, slot % 2
        own = meme_of(genome, state.memes, learner, audience, locus)
        chosen, most, tied, meme = learner, 0, 0, 0
        while meme != _NO_MORE:  # through those that are held here, in the order of their numbers
            holders, holder, following = int(meme == own), learner, own if own > meme else _NO_MORE
            for place in range(state.first[learner], state.first[learner + 1]):
                other = int(state.neighbour[place])
                held = meme_of(genome, state.memes, other, audience, locus)
                if held > meme:
                    following = min(following, held)
                elif held == meme and heeds(state, settings, learner, other, key):
                    holders, holder = holders + 1, learner if meme == own else other
            if holders > most or (holders == most and meme == own):
                chosen, most, tied = holder, holders, 1
            elif holders == most and chosen != learner:
                tied += 1
                if below(branch(branch(key, LOTS), slot), meme, tied) == 0:
                    chosen = holder
            meme = following
        _note_meme(state, genome, update, chosen, audience, locus)


@rule
def adopt(state: State, update: int) -> None:
    """Give a lesson's learner the memes that it wrote down."""
    learner = index(state.lessons[update, LEARNER])
    for game in range(state.memes.shape[1]):
        for audience in range(2):
            state.memes[learner, game, audience] = state.learned[update, game, audience]
    # A learner may be drawn again in random order, and then copy nobody.
    model = state.lessons[update, MODEL]
    state.copied[learner] = state.copied[learner] if model == NOBODY else model


@rule
def update_at_random(
    state: State, settings: Settings, game_buffers: tuple[GameBuffers, ...], step: int, update: int
) -> None:
    """One single update of random order, on fresh games."""
    key, bout = update_keys(settings, step, update)
    payoffs = FreshGames(game_buffers, bout)
    learner, parent = draw_learner(state, settings, payoffs, update, key)
    if settings.rule == BIRTH_DEATH:
        replaced = (
            parent != NOBODY and not state.zealot[learner] and heeds(state, settings, learner, parent, key)
        )
        write_lesson(state, settings, update, learner, parent if replaced else NOBODY, key)
    else:
        study(state, settings, payoffs, update, learner, key)
    adopt(state, update)


@rule
def update_keys(settings: Settings, step: int, update: int) -> tuple[int, int]:
    """The key of an update's own draws, and that of its fresh games."""
    own, fresh = address(settings.seed, step, IMITATE), address(settings.seed, step, FRESH_PLAY)
    return branch(own, update), branch(fresh, update)


@rule
def draw_learner(
    state: State, settings: Settings, payoffs: PayoffSource, update: int, key: int
) -> tuple[int, int]:
    """Who learns in a single update, and under birth-death the parent whose neighbour it is."""
    if settings.rule != BIRTH_DEATH:
        return below(key, WHO, len(state.society)), NOBODY
    parent = draw_parent(state, settings, payoffs, key)
    return update if parent == NOBODY else any_neighbour(state, parent, key), parent
