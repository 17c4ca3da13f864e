"""A visitor's work as the end of an address: `QUERY#start=…&did=…&pin=…`.

The query is the token of the run as far as the step in view. The fragment adds what that leaves out: the run
as it was set up, the interventions, and the pinned run. It is there only when it has something to add.
"""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from memetics.core.errors import InputError, nearest, quoted
from memetics.core.phrases import joined
from memetics.engines.timeline import Timeline
from memetics.parameters.catalogue import catalogue
from memetics.parameters.events import read_events, write_events
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import PREFIX, read_parts, read_token, split_pairs, token_from, write_token
from memetics.runs.editing import Opening
from memetics.viz.dashboard.opening import from_link, room_to_go_on

_OWN_KEYS = ("v", "digest", "claim", "code")


def write_address(timeline: Timeline, pin: Parameters | None) -> str:
    """What follows the question mark."""
    start, step = timeline.start, timeline.step
    is_cut = step and (start.steps != room_to_go_on(step) or any(event.step > step for event in start.events))
    more = {
        "start": _query(start) if is_cut or timeline.interventions else "",
        "did": write_events(tuple(timeline.interventions)),
        "pin": _query(pin) if pin else "",
    }
    fragment = urlencode({key: text for key, text in more.items() if text}, safe="/:,;=")
    return f"{timeline.query}#{fragment}" if fragment else timeline.query


def read_address(address: str) -> Opening | None:
    """The work that an address holds, or None if it names no run."""
    query, _, fragment = address.partition("#")
    if not split_pairs(query):
        return None
    opening, more = _without_strange_keys(query), dict(parse_qsl(fragment))
    try:
        if "pin" in more:
            opening = replace(opening, pin=read_token(more["pin"]).parameters)
        if "start" not in more:
            return opening
        start, did = read_token(more["start"]).parameters, read_events(more.get("did"))
        whole = replace(opening, parameters=start, interventions=did)
        if _in_view(whole) == _in_view(opening):
            return whole
        fault = "is of another run than the part before it"
    except InputError:
        fault = "is damaged or cut short"
    notice = f"The part of the link after # {fault}, so it is left out."
    return replace(opening, notices=(*opening.notices, notice))


def _without_strange_keys(query: str) -> Opening:
    """A key that is like no parameter was added on the way. One that is like one is refused as misspelt."""
    parts = read_parts(query)
    strange = [key for key, _ in parts.pairs if not nearest(key, (*catalogue(), *_OWN_KEYS))]
    if not strange or parts.kind != "run":
        return from_link(query)
    pairs = [pair for pair in parts.pairs if pair[0] not in strange]
    notice = f"Left out of the link, as Memetics has no such setting: {joined([*map(quoted, strange[:5])])}."
    return replace(from_link(token_from(pairs, parts.digest, (), parts.version)), notices=(notice,))


def _in_view(opening: Opening) -> str:
    return write_token(opening.plan.until(opening.step) if opening.digest else opening.plan)


def _query(parameters: Parameters) -> str:
    return write_token(parameters).removeprefix(PREFIX)
