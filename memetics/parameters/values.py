"""Single values: how they may be typed, how they are written, and what to say when one is wrong."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from memetics.core.errors import InputError, called, quoted, suggestion


def _number(value: Any) -> Any:
    value = value.item() if hasattr(value, "item") and getattr(value, "size", 1) == 1 else value
    if isinstance(value, bool):
        raise InputError("must be a number")
    return value.replace("−", "-") if isinstance(value, str) else value


def _word(value: Any) -> Any:
    return value.strip().lower().replace("_", "-") if isinstance(value, str) else value


def listed(value: Any) -> Any:
    """Text with commas, or any sequence, as a list."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",")]
    return value.tolist() if hasattr(value, "tolist") else value


def _joined(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


Whole = Annotated[int, BeforeValidator(_number)]
# Adding 0.0 turns -0.0 into 0.0, so that one run has one token.
Real = Annotated[
    float, Field(allow_inf_nan=False), BeforeValidator(_number), AfterValidator(lambda x: x + 0.0)
]
Switch = Annotated[bool, BeforeValidator(_word)]
Listing = Annotated[str, BeforeValidator(_joined)]
ONE_WORD = BeforeValidator(_word)


def tidy_keys(values: Mapping[Any, Any]) -> dict[str, Any]:
    """Keys as the schema spells them, whatever their letter case, hyphens or spaces."""
    tidy: dict[str, Any] = {}
    for key, value in values.items():
        name = str(key).strip().lower().replace("-", "_").replace(" ", "_")
        if name in tidy:
            raise InputError(f"{quoted(name)} is given twice.")
        tidy[name] = value
    return tidy


def as_text(value: Any) -> str:
    """A value as it is typed after a flag. Reading it back gives the same value."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace("e+", "e")
    if isinstance(value, tuple | list):
        return ",".join(as_text(item) for item in value)
    return str(value)


_DEMANDS = {
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "finite_number": "must be a finite number",
    "int_parsing": "must be a whole number",
    "int_parsing_size": "must be a smaller number",
    "int_from_float": "must be a whole number",
    "int_type": "must be a whole number",
    "float_parsing": "must be a number, written like 0.25",
    "float_type": "must be a number",
    "bool_parsing": "must be on or off",
    "bool_type": "must be on or off",
    "string_type": "must be text",
    "string_unicode": "must be valid text",
    "string_too_long": "must have at most {max_length:,} characters",
    "string_too_short": "must have some text",
    "too_short": "must have at least {min_length} values, with commas between them",
    "too_long": "must have at most {max_length:,} values",
    "tuple_type": "must be a list",
    "dict_type": "must be a table of names and values",
}


def explained(error: ValidationError, parameter: str | None = None) -> InputError:
    """The first of pydantic's complaints, in our words. It is about `parameter`, if that is given."""
    fault = error.errors()[0]
    context, refusal = fault.get("ctx", {}), partial(InputError, parameter=parameter)
    name = called(parameter) if parameter else str(fault["loc"][0]) if fault["loc"] else ""
    if fault["type"] == "missing":
        return refusal(f"{name} is missing.")
    if fault["type"] == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return refusal(
            f"{name} cannot be {quoted(fault['input'])}. {suggestion(str(fault['input']), choices)}"
        )
    if fault["type"] == "value_error":
        demand = str(context["error"])
        if not demand.startswith("must "):
            return refusal(f"{name}: {demand}" if name else demand)
    elif fault["type"] in _DEMANDS:
        tidy = {key: int(v) if isinstance(v, float) and v.is_integer() else v for key, v in context.items()}
        demand = _DEMANDS[fault["type"]].format(**tidy)
    else:
        demand = f"is not valid ({fault['msg']})"
    value = fault["input"]
    is_wrong_kind = value is None or (fault["type"].endswith("_type") and isinstance(value, list | tuple))
    return refusal(f"{name} {demand}, not {quoted(value if is_wrong_kind else as_text(value))}.")
