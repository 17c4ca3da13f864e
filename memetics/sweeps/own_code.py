"""A user's own game, model, agents, rule and outcomes, as the runs of a sweep use them."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from inspect import Parameter, signature
from numbers import Real
from typing import Any

import numpy as np

import memetics  # it loads Mesa only on first use, which would slow the start of every worker
from memetics.core.errors import InputError, quoted
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters

_BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


@dataclass(frozen=True)
class OwnCode:
    """The objects themselves. They go to workers, and never into a folder."""

    game: Game | None = None
    model: type | None = None
    agent_class: type | None = None
    rule: Callable[..., Any] | None = None
    outcomes: Mapping[str, Callable[[Any], float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, value, base in (
            ("model", self.model, "SocietyModel"),
            ("agent_class", self.agent_class, "Citizen"),
        ):
            if value is not None and not (
                isinstance(value, type) and issubclass(value, getattr(memetics, base))
            ):
                raise InputError(f"{name} must be a subclass of memetics.{base}, not {quoted(value)}.")
        if not isinstance(self.outcomes, Mapping) or not all(map(callable, self.outcomes.values())):
            raise InputError('Write outcomes like {"name": function}. Each is given the finished model.')
        for name in self.outcomes:
            if not (isinstance(name, str) and name.isidentifier()):
                raise InputError(f"{quoted(name)} cannot name an outcome. Use one word, such as fines_paid.")

    @property
    def needs_model(self) -> bool:
        """Whether its runs need Mesa. A game by itself does not."""
        return bool(self.model or self.agent_class or self.rule or self.outcomes)

    def keywords(self) -> dict[str, str]:
        """The keywords that the model adds to SocietyModel's: each as a sweep spells it, and as it is."""
        if self.model is None:
            return {}
        usual = {*catalogue(), *_keywords(memetics.SocietyModel)}
        return {name.lower(): name for name in _keywords(self.model) if name not in usual}

    def check(self, parameters: Parameters, keywords: Mapping[str, Any]) -> None:
        """Refuse a model that could not be called for this run."""
        if self.model is not None:
            try:
                signature(self.model).bind(**self._arguments(parameters, keywords))
            except TypeError as error:
                raise InputError(
                    f"{self.model.__name__} cannot be made: {error}. Fix or vary each keyword that it needs, "
                    "and let it pass all others on, as in super().__init__(**values)."
                ) from None

    def finished_model(self, parameters: Parameters, keywords: Mapping[str, Any]) -> Any:
        """The model, run to its end."""
        model = (self.model or memetics.SocietyModel)(**self._arguments(parameters, keywords))
        if model.simulation.games != parameters.games:
            raise InputError("The model plays another game than the sweep. Give the game to the sweep.")
        model.run_model()
        return model

    def measure(self, model: Any) -> Iterator[float]:
        """Each outcome of a finished model."""
        for name, function in self.outcomes.items():
            value = function(model)
            if not isinstance(value, Real | np.bool_) or math.isinf(value):
                raise InputError(f"The outcome {name} must be a finite number or NaN, not {quoted(value)}.")
            yield float(value)

    def _arguments(self, parameters: Parameters, keywords: Mapping[str, Any]) -> dict[str, Any]:
        """All by name, as `mesa.batch_run` gives them, so that they replace a subclass's own defaults."""
        values = {name: getattr(parameters, name) for name in parameters.model_fields_set}
        spelt = self.keywords()
        values |= {spelt.get(name, name): value for name, value in keywords.items()}
        own = {name: given for name in ("agent_class", "rule") if (given := getattr(self, name))}
        return values | own | {"threads": 1, "quiet": True}


def _keywords(model: type) -> Iterator[str]:
    for base in model.__mro__[:-1]:
        if "__init__" in vars(base):
            _, *arguments = signature(vars(base)["__init__"]).parameters.values()
            yield from (argument.name for argument in arguments if argument.kind in _BY_NAME)
