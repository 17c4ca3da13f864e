"""Parameters as the citations of Memetics 1.0 gave them, by their keys. Essays still hold such sentences."""

from collections.abc import Mapping
from typing import Any

from memetics.core.phrases import joined
from memetics.parameters.events import Event
from memetics.parameters.values import as_text
from memetics.records.claim_words import MOST_EVENTS_SHOWN, values_in_words
from memetics.records.wording import event_in_words, printable


def values_by_key(values: Mapping[str, Any]) -> str:
    """Such as "rivalry_kin 0.2 and steps 300"."""
    return printable(joined([_value(name, value) for name, value in values.items()]))


def _value(name: str, value: Any) -> str:
    is_listing = name == "events" and not isinstance(value, str)
    if is_listing and 0 < len(value) <= MOST_EVENTS_SHOWN:
        return "events (" + "; ".join(f"at step {event.step}, {_event(event)}" for event in value) + ")"
    if is_listing or name == "graph":
        return values_in_words({name: value})
    return f"{name} {as_text(value) or 'as usual'}"


def _event(event: Event) -> str:
    changes = (f"{name} set to {as_text(value)}" for name, value in event.set.items())
    return ", ".join(changes) or event_in_words(event)
