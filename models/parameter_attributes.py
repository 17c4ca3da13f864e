"""A model's parameters as its attributes, so that `model.rivalry = 0` takes effect or says why it cannot."""

from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

from memetics.core.errors import InputError
from memetics.engines.simulation import Simulation
from memetics.parameters.catalogue import catalogue
from memetics.parameters.scope import why_ignored

_MESAS_OWN = ("agents", "steps")  # these two parameters share their names with Mesa's attributes


class ParameterAttributes:
    """Part of `SocietyModel`, which gives it the members below."""

    simulation: Simulation
    own_rule: Callable[[Any], Any] | None
    intervene: Callable[..., None]
    use_own_code: Callable[[str], None]
    _say: Callable[..., None]

    def __getattr__(self, name: str) -> Any:
        """A parameter's value at the present step. A shorthand has one only if all that it sets agree."""
        if name not in catalogue() or "simulation" not in vars(self):
            return object.__getattribute__(self, name)
        if name == "rule" and self.own_rule:
            return self.own_rule
        one, *others = (getattr(self.simulation.in_force, part) for part in catalogue()[name].sets or [name])
        return None if others and others != [one] else one

    def __setattr__(self, name: str, value: Any) -> None:
        is_parameter = name in catalogue() and name not in _MESAS_OWN and "simulation" in vars(self)
        if is_parameter and self._set_parameter(name, value):
            self.__dict__.pop(name, None)
        else:
            super().__setattr__(name, value)

    def _declared_parameters(self) -> Iterator[tuple[str, Any]]:
        """What a subclass has under a parameter's name, in its body or from before `super().__init__`."""
        for name in catalogue():
            if name not in _MESAS_OWN and (name in vars(self) or hasattr(type(self), name)):
                is_method = callable(getattr(type(self), name, None)) and name != "rule"
                if not is_method and not isinstance(getattr(type(self), name, None), property):
                    yield name, getattr(self, name)

    def _set_parameter(self, name: str, value: Any) -> bool:
        """Whether an attribute was taken as the parameter. If not, it is kept as its author's own."""
        if name == "rule" and callable(value):
            self.use_own_code(getattr(value, "__name__", type(value).__name__))
            self._set_parameter("rule", "fermi")  # since some of the others do more than choose
            self.own_rule = value
            return True
        in_force, is_changeable = self.simulation.in_force, catalogue()[name].changeable
        if name == "memory" and why_ignored(in_force, name):  # a usual name for something of one's own
            return False
        try:
            is_same = in_force.changed(**{name: value}) == in_force
        except InputError:
            if is_changeable and isinstance(value, Real | str):
                raise
            self._say(f"model.{name} is kept as an attribute of your own. It is no value of the parameter.")
            return False
        if not is_changeable:
            if not is_same:
                self._say(f"{name} cannot change in mid-run, so setting model.{name} changes nothing. "
                          f"Give {name}= when you make the model.")  # fmt: skip
            return False
        if name == "rule":
            self.own_rule = None
        if not is_same:
            self.intervene(set={name: value})
        return True
