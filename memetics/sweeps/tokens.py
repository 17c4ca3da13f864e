"""A sweep's token. It holds the whole plan, and is checked by a sample of the runs.

    memetics:v=1&sweep=grid&seed=1&replicates=20&steps=300&vary.mixing=0,0.15&sample=12&whole=…&digest=…

`digest` is that of the sample, which is spread evenly over the plan. `whole` is that of every run.
`code=own:NAME` says that the runs used their author's code, and `outcomes` names columns that did.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from memetics.core.errors import InputError
from memetics.parameters.tokens import OWN_GAME, OwnCodeError, Parts, single_values
from memetics.parameters.values import as_text
from memetics.sweeps.axes import Axis, Span, is_numeric, read_axis, whole_number
from memetics.sweeps.designs import CASE
from memetics.sweeps.plan import Plan
from memetics.sweeps.tables import digest_of

USUAL_SAMPLE = 12
NEEDS_OWN_CODE = "The sweep used its author's own code, so it cannot be checked without that code."

_SETTINGS = ("seed", "replicates", "samples")
_CASE_KEY = re.compile(r"(case[0-9]{1,6})(?:\.(.*))?")
_LONGEST_LIST = 3  # of values that are written out even though they are evenly spaced


def sweep_pairs(plan: Plan, sample: int, whole: str) -> list[tuple[str, str]]:
    """The token's keys and values, without version and digest."""
    values: list[tuple[str, Any]] = [
        ("sweep", plan.design),
        ("seed", plan.seed),
        ("replicates", plan.replicates),
    ]
    values += [("code", f"{OWN_GAME}{plan.own.code}")] if plan.own.code else []
    values += [("outcomes", plan.own.outcomes)] if plan.own.outcomes else []
    values += [("samples", plan.samples)] if plan.samples else []
    values += [*((f"base.{name}", value) for name, value in plan.base.items()), *plan.fixed.items()]
    for number, case in enumerate(plan.cases, 1):
        values += [(f"case{number}" + f".{name}" * (name != CASE), value) for name, value in case.items()]
    values += [(f"vary.{name}", text) for name, axis in plan.vary.items() for text in _axis_texts(name, axis)]
    return [(key, as_text(value)) for key, value in (*values, ("sample", sample), ("whole", whole))]


def unchecked_outcomes(plan: Plan) -> str:
    """A sentence for a check to add, if there are columns that it cannot vouch for."""
    names = plan.own.outcomes
    return f" Its own outcomes ({', '.join(names)}) cannot be checked without their code." * bool(names)


def sample_of(plan: Plan, size: int) -> list[int]:
    """The rows of `runs.csv` that a token vouches for: the first, the last, and others evenly between."""
    return [number * (plan.runs - 1) // max(size - 1, 1) for number in range(size)]


def usual_sample(plan: Plan, digests: Sequence[str]) -> tuple[int, str]:
    """The size and the digest of a new token's sample, from the digests of all the runs."""
    size = min(USUAL_SAMPLE, plan.runs)
    return size, digest_of(digests[place] for place in sample_of(plan, size))


def read_sweep_parts(parts: Parts) -> tuple[Plan, int, str]:
    """What `sweep_pairs` was given."""
    values = single_values(pair for pair in parts.pairs if not pair[0].startswith("vary."))
    if values.get("code", "").startswith(OWN_GAME):
        raise OwnCodeError(NEEDS_OWN_CODE)
    sample, whole = values.pop("sample", None), values.pop("whole", "")
    data: dict[str, Any] = {"dynamics": parts.version, "design": values.pop("sweep", None)}
    data |= {name: values.pop(name) for name in _SETTINGS if name in values}
    if "outcomes" in values:
        data["own"] = {"outcomes": values.pop("outcomes").split(",")}
    cases: dict[str, dict[str, str]] = {}
    for key, value in values.items():
        if case := _CASE_KEY.fullmatch(key):
            cases.setdefault(case[1], {})[case[2] or CASE] = value
        else:
            table = "base" if key.startswith("base.") else "fixed"
            data.setdefault(table, {})[key.removeprefix("base.")] = value
    plan = Plan.from_data(data | {"cases": list(cases.values()), "vary": _axes(parts.pairs)})
    if not re.fullmatch("[0-9a-f]{12}", whole):
        raise InputError("A sweep's token needs whole=, with the 12 digits of the digest of all its runs.")
    return plan, whole_number("sample", sample, 1, plan.runs), whole


def _axes(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    axes: dict[str, list[str]] = {}
    for key, value in pairs:
        if key.startswith("vary."):
            axes.setdefault(key.removeprefix("vary."), []).append(value)
    return {name: texts[0] if is_numeric(name) and len(texts) == 1 else texts for name, texts in axes.items()}


def _axis_texts(name: str, axis: Axis) -> Iterator[str]:
    """Numbers as one list or range. Other values may hold commas, so each has a key of its own."""
    if isinstance(axis, Span):
        yield f"{as_text(axis.first)}:{as_text(axis.last)}" + ":log" * (axis.scale == "log")
    elif not is_numeric(name):
        yield from map(as_text, axis)
    else:
        yield _as_range(name, axis) or as_text(axis)


def _as_range(name: str, values: tuple[Any, ...]) -> str | None:
    text = f"{as_text(values[0])}:{as_text(values[-1])}:{len(values)}"
    with suppress(InputError):
        if len(values) > _LONGEST_LIST and read_axis(name, text, sampled=False) == values:
            return text
    return None
