"""What a plan, and so a folder, holds of a user's own code: names and descriptions, and never the code."""

import re
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from memetics.core.errors import InputError, quoted
from memetics.records.manifest import GameFacts
from memetics.sweeps.own_code import OwnCode

Name = Annotated[str, Field(pattern=r"^\w{1,200}$")]


class OwnNames(BaseModel):
    """It is false if the sweep uses no code of its author's."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    model: Name | None = None
    agent_class: Name | None = None
    rule: Name | None = None
    game: GameFacts | None = None
    keywords: tuple[Name, ...] = ()  # the model's own
    outcomes: tuple[Name, ...] = ()

    @classmethod
    def of(cls, code: OwnCode) -> Self:
        """The names of code that is at hand."""
        named = {key: _name(each) for key in ("model", "agent_class", "rule") if (each := getattr(code, key))}
        game = code.game and GameFacts.of(code.game)
        return cls.read({**named, "game": game, "keywords": [*code.keywords()], "outcomes": [*code.outcomes]})

    @classmethod
    def read(cls, data: Any) -> Self:
        """Read what `as_data` wrote. It may be anyone's."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            value = error.errors()[0]["input"]
            raise InputError(f"{quoted(value)} does not name or describe a sweep's own code.") from None

    def as_data(self) -> dict[str, Any]:
        """As JSON data, without what is empty."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def described_game(self) -> dict[str, Any] | None:
        """What must not change in the game. A later Memetics may give it more parameters."""
        return self.game.model_dump(exclude={"parameters"}) if self.game else None

    @property
    def model_code(self) -> str | None:
        """The name that stands in a run's token for its model, agents or rule."""
        return self.model or self.agent_class or self.rule

    @property
    def code(self) -> str | None:
        """A name for the code that the runs depend on. Outcomes only look at a run, so they do not count."""
        return self.model_code or (self.game.name if self.game else None)

    def __bool__(self) -> bool:
        return bool(self.code or self.outcomes)

    def __str__(self) -> str:
        """Such as `model=Fined, outcomes=fines`."""
        game, outcomes = self.game and self.game.name, ",".join(sorted(self.outcomes))
        names = {"game": game, "model": self.model, "agent_class": self.agent_class, "rule": self.rule}
        return ", ".join(f"{key}={name}" for key, name in (names | {"outcomes": outcomes}).items() if name)


def _name(code: Any) -> str:
    code = getattr(code, "func", code)  # that of a partial
    return re.sub(r"\W", "", getattr(code, "__name__", type(code).__name__))
