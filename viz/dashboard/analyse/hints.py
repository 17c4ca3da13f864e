"""What the words of an analysis mean, in the run's own games."""

from functools import lru_cache

from memetics.games.interface import Game
from memetics.viz.glossary import GENERAL, game_terms, glossary

RIVALRY = "What a game rewards: at 0 scoring together, and at 1 only winning."

_PARAMETERS = ("selection", "mutation", "shunning")  # the others' names are ordinary words here
_ORDINARY = ("set", "useful")
_OWN = {
    "rivalry": RIVALRY,
    "societies": GENERAL["society"],
    "pool": "The memes that a mutation or a random start may bring.",
    "points": "Percentage points: from 30% to 35% is 5 points.",
    "lineage": "A strategy that arose in one agent, with all who took it from there.",
    "outbreak": "A meme that one agent caught from nobody, with all who caught it from there.",
    "stirred": "The agents of each society change places by lot at every step, so no clusters form.",
    "corner": "A mix at one end of a continuum of equilibria.",
    "gap": "How much more the best reply earns against a society than the society earns itself.",
    "stable": "If evolutionarily stable, a society repels every mutant. If neutrally, none gains on it.",
    "exploitability": "The most that any player earns against a strategy, less what it earns against itself.",
}


@lru_cache(maxsize=16)
def hints(games: tuple[Game, ...]) -> dict[str, str]:
    """A sentence for each term."""
    terms = {*GENERAL, *_PARAMETERS, *(term for game in games for term, _ in game_terms(game))}
    terms |= {"slip" for game in games if "slip" in game.parameters}
    senses = {term: sense for term, sense in glossary(games).items() if term in terms - {*_ORDINARY}}
    strategy = f"A whole way to play a game: a meme at every locus, as in {games[0].write(0)}."
    return senses | _OWN | {"strategy": strategy}
