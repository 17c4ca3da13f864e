"""Results as values that JSON can hold. It imports neither NumPy nor pandas, so any command can use it."""

import math
from collections.abc import Mapping
from typing import Any


def for_json(value: Any) -> Any:
    """Dictionaries, lists and Python's own numbers. A missing or endless number is None."""
    if isinstance(value, Mapping):
        return {str(key): for_json(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [for_json(item) for item in value]
    is_missing = type(value).__name__ == "NAType" or (isinstance(value, float) and not math.isfinite(value))
    return None if is_missing else value
