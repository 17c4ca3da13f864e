"""How new memes come in: drawn from the pool, or invented by an edit of the rule that an agent has."""

from memetics.core.compiling import rule
from memetics.core.randomness import below, branch, happens
from memetics.dynamics.genome import ASKABLE, BARRED, HOW_MANY_ANSWERS, ROW, meme_of, put_meme
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import State
from memetics.games.language.wordings import NO_WORDING, edited

_HAPPENS, _LOCUS, _AUDIENCE, _MEME, _INVENTS, _EDIT = range(6)  # the draws of a mutation, and a branch


@rule
def mutate(state: State, settings: Settings, agent: int, key: int) -> None:
    """With chance `mutation`, change one locus of one audience. The same meme may come of it."""
    if happens(key, _HAPPENS, settings.mutation) and not state.zealot[agent]:
        genome = settings.genome
        locus, audience = below(key, _LOCUS, len(genome.game)), below(key, _AUDIENCE, 2)
        parent = meme_of(genome, state.memes, agent, audience, locus)
        can_edit = genome.inventing[locus, ROW] and genome.wording[locus, parent] != NO_WORDING
        if can_edit and happens(key, _INVENTS, settings.invention):
            meme = _invent(settings, locus, parent, branch(key, _EDIT))
        else:
            meme = int(genome.pool[locus, below(key, _MEME, int(genome.pool_size[locus]))])
        if meme != parent:
            put_meme(genome, state.memes, agent, audience, locus, meme, parent)


@rule
def _invent(settings: Settings, locus: int, parent: int, key: int) -> int:
    """The meme that one edit makes. It is still the parent if nothing changes, or the pool bars it."""
    genome = settings.genome
    answers, askable = int(genome.inventing[locus, HOW_MANY_ANSWERS]), int(genome.inventing[locus, ASKABLE])
    wording = int(genome.wording[locus, parent])
    meme = int(genome.meaning[locus, edited(wording, answers, askable, key)])
    return parent if meme == BARRED or genome.wording[locus, meme] == wording else meme
