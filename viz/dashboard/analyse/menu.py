"""The analyses that the Analyse page offers, and which of them a run can have."""

from collections.abc import Mapping
from inspect import Parameter, signature
from typing import NamedTuple

from memetics import analyse
from memetics.analysis.exact.payoffs import FASPEEL, MATRIX
from memetics.core.phrases import joined
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.runs.without_memes import removable

_FASPEEL, _TABLED = (FASPEEL,), (FASPEEL, MATRIX)


class Offer(NamedTuple):
    """A function of `memetics.analyse`, as the menu shows it."""

    name: str
    title: str
    about: str
    games: tuple[Game, ...] = ()  # if it works only for some
    is_slow: bool = False  # it repeats the run many times

    @property
    def arguments(self) -> Mapping[str, Parameter]:
        return signature(getattr(analyse, self.name)).parameters

    @property
    def is_about_run(self) -> bool:
        return "run" in self.arguments

    def game_in(self, run: Parameters) -> Game:
        """The first of a run's games that it works for, with only its listed memes."""
        return next((game for game in run.games if self._fits(game)), run.games[0]).listed

    def obstacle(self, run: Parameters) -> str:
        """Why it cannot work for a run, or nothing if it can."""
        if self.games and not self._fits(self.game_in(run)):
            played = joined(["a matrix game" if game is MATRIX else game.title for game in run.games])
            if self.games == _FASPEEL:
                return f"Only for Faspeel, and this run plays {played}."
            return f"Needs an exact table of payoffs, and {played} has none."
        if self.name == "knockout" and not removable(run):
            return "No meme in this run's pool has a rival."
        if self.name == "family_tree" and not any(game.invents for game in run.games):
            return "Only for a run with invention, and this run has none."
        return ""

    def _fits(self, game: Game) -> bool:
        """Whether its rounds are one of its games, under any house rules and with any memes in sentences."""
        return not game.own_code and game.family in [each.name for each in self.games]


OFFERS = {
    offer.name: offer
    for offer in (
        Offer("story", "What happened?", "The run's rises and falls, and which memes spread meanwhile."),
        Offer(
            "why",
            "Why?",
            "Repeats the run with each meme taken away, to find which ones its rises and falls need. "
            "That takes up to a few minutes.",
            is_slow=True,
        ),
        Offer(
            "robust",
            "Does it hold?",
            "Repeats the run with other rules of imitation, other graphs and other sizes, to see where a "
            "result survives. That takes up to a few minutes.",
            is_slow=True,
        ),
        Offer("outbreak", "An outbreak", "Who caught a meme from whom, and when it crossed the border."),
        Offer("muller", "Lineages", "A Muller plot: each lineage of strategies inside the one it came from."),
        Offer(
            "family_tree",
            "Family tree",
            "Which rule was edited into which, for the invented memes that took hold.",
        ),
        Offer(
            "well_mixed",
            "The graph's effect",
            "The run beside what would happen if everyone met everyone.",
            is_slow=True,
        ),
        Offer(
            "notation_at",
            "A step's rounds",
            "A state diagram of the rounds that were played in one step.",
            _FASPEEL,
        ),
        Offer(
            "knockout",
            "Without a meme",
            "What changes when the run is repeated with a meme out of the pool.",
            is_slow=True,
        ),
        Offer("table", "Payoff table", "What each strategy earns against each, exactly.", _TABLED),
        Offer(
            "replies",
            "Best replies",
            "What does best against a strategy, and what can invade it.",
            _TABLED,
        ),
        Offer(
            "exploit",
            "Exploitability",
            "The most that any player at all can earn against a strategy.",
            _FASPEEL,
        ),
        Offer("immunomemes", "Immunomemes", "Which memes keep an invader out.", _FASPEEL),
        Offer("alike", "Lookalikes", "Which strategies behave alike.", _FASPEEL),
        Offer(
            "equilibria", "Equilibria", "The mixes of strategies in which nobody gains by changing.", _TABLED
        ),
        Offer("flow", "Replicator flow", "Where a mix of strategies drifts. Three make a triangle.", _TABLED),
        Offer("fixation", "Fixation", "The chance that one mutant takes over a society.", _TABLED),
        Offer(
            "shares",
            "Long-run shares",
            "How much of the time each strategy rules, if mutation is rare.",
            _TABLED,
        ),
        Offer(
            "notation",
            "A pair's rounds",
            "A state diagram for two strategies, and a round line by line.",
            _FASPEEL,
        ),
    )
}

QUESTIONS = ("story", "why", "robust")  # the page leads with these
