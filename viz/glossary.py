"""Every term in a sentence, for the dashboard to show on hover and for the manual."""

from collections.abc import Iterable, Sequence

from memetics.games.interface import Game, Meme
from memetics.parameters.catalogue import catalogue

HOLDER = "An agent with this meme "
GENERAL = {
    "agent": "One member of a society. It plays with its neighbours and copies those who do well.",
    "society": "One of the two groups of agents. Most of an agent's ties stay inside its own.",
    "tie": "A link between two agents. They play each other, and may copy each other.",
    "border": "The ties that join an agent of one society to an agent of the other.",
    "across": "Counted only in games between members of different societies.",
    "within": "Counted only in games between members of one society, for both societies together.",
    "meme": "One habit of play. It spreads when agents copy a neighbour who has it.",
    "locus": "One choice in how to play. Rival memes compete to fill it.",
    "clause": "One case of a meme's rule, such as “lie when behind”. The first clause that holds decides.",
    "invented meme": "A meme that nobody wrote: a mutation edited an agent's rule. Its name follows from it.",
    "taken hold": "An invented meme has taken hold once 5% of all agents hold it at once, for one audience.",
    "house rule": "A number of a game, such as the score that ends it, set otherwise than as published.",
    "strategy": "A whole way to play a game: a meme at every locus, as in edge/bluff/believe.",
    "audience": "Whom an agent faces. It keeps one strategy for kin and another for strangers.",
    "kin": "The members of an agent's own society.",
    "stranger": "A member of the other society.",
    "memeplex": "All of an agent's memes together, for both audiences.",
    "payoff": "How well an agent did in this step's games. Agents tend to copy neighbours with a higher one.",
    "step": "One beat of the run: agents imitate, a few mutate, and then everyone plays.",
    "event": "Something done to a run at a given step: a parameter is set, or a strategy is planted.",
    "plant": "To give a strategy to chosen agents in mid-run.",
    "zealot": "An agent that plays and can be copied, but never changes its own memes.",
    "hub": "An agent with more ties than most.",
    "scenario": "A set of parameters with a name.",
    "typical seed": "A seed whose run looks like most runs of its scenario. Other seeds differ.",
    "run": "One history of the societies, decided wholly by its parameters, events and seed.",
    "digest": "A fingerprint of all that happened in a run. The same run has the same one on every machine.",
    "token": "One line that is enough to repeat a run exactly.",
    "permalink": "The dashboard's address for a run. It holds the run's token.",
    "record": "A folder with a run's parameters, tables and figure.",
    "length": "How long a game lasts, on average. Its label says what is counted.",
    "sweep": "Many runs over a range of parameters, with several seeds for each setting.",
    "cell": "One setting of a sweep's varied parameters.",
    "replicate": "One of several runs that differ only in their seed.",
    "interval": "A range for the mean over all seeds. Such ranges hold it about 95 times in 100.",
    "claim": "A number from a run, which a token carries so that a reader can check it.",
}
_WITH_SIDES = {
    "tie": "A link between two agents, who may copy each other. Kin play on it. Strangers meet on a board.",
    "across": "Counted only in the rounds that members of different societies play on a board.",
}


def general_terms(games: Sequence[Game]) -> dict[str, str]:
    """The general terms, as they hold for a run of these games."""
    return GENERAL | _WITH_SIDES if games and all(game.side_size for game in games) else dict(GENERAL)


def glossary(games: Iterable[Game]) -> dict[str, str]:
    """The general terms, then those of each game, then the parameters. A word with two senses has both."""
    games = tuple(games)
    terms = general_terms(games)
    for game in games:
        for term, sentence in game_terms(game):
            sentence = f"In {game.title}: {sentence}" if len(games) > 1 and term != game.title else sentence
            terms[term] = f"{terms[term]} {sentence}" if term in terms else sentence
    return terms | {name: entry.help for name, entry in catalogue().items() if name not in terms}


def game_terms(game: Game) -> list[tuple[str, str]]:
    """A game's title, words, measures, loci and memes, each with its sentence."""
    terms = [(game.title, game.about), *game.words]
    terms += [(measure.name, f"The {measure.meaning}.") for measure in game.measures]
    for locus in game.loci:
        terms.append((locus.name, f"The locus for {locus.about}."))
        terms += [(meme.name, sense_of(meme)) for meme in locus.memes if not meme.gathers]
    return terms


def sense_of(meme: Meme) -> str:
    """What its holders do, and its rule."""
    rule = f" Its rule is “{meme.sentence}”." if meme.sentence else ""
    return f"{HOLDER}{meme.habit}.{rule}"
