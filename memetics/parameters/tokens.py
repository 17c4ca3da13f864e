"""Tokens: one line that holds everything that decides a run, such as `memetics:v=1&seed=7&digest=…`.

A token is other people's data. It can name no file and no code, so reading one touches neither.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from memetics.core.errors import VERIFY, InputError, quoted
from memetics.parameters.events import write_events
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference
from memetics.parameters.values import as_text, tidy_keys
from memetics.parameters.versions import DEFAULTS, DYNAMICS

PREFIX = "memetics:"
LONGEST_TOKEN = 1_000_000
OWN_GAME = "own:"
NEEDS_OWN_CODE = "The run used its author's own Python, so it cannot be checked without that code."

_READABLE = "/:,;="  # these need no escape in a URL's query
# What sites add to the links that pass through them, and what the dashboard keeps after a run's token.
ADDED_TO_LINKS = re.compile(
    r"(^|&)((utm|mc|mtm|pk|hsa)_\w+|\w*clid|[gw]braid|igsh(id)?|_ga|_gl|_hs\w+|mkt_tok|ref(_src)?|si|trk)=[^&#]*"
    r"|#(start|pin)=.*",
    re.IGNORECASE,
)
# The key that marks each other kind of token. No parameter may ever have one of these names.
_KINDS = {"sweep": "sweep", "duel": "duel", "versus": "comparison", "replicates": "mean over seeds"}


class Token(NamedTuple):
    """What a token says."""

    parameters: Parameters
    digest: str | None  # of the results; without one the token names a run and vouches for nothing
    claims: tuple[str, ...] = ()
    version: int = DYNAMICS


class Parts(NamedTuple):
    """A token of any kind, taken apart."""

    pairs: list[tuple[str, str]]  # all but the version, the claims and the digest
    digest: str | None
    claims: tuple[str, ...]
    version: int

    @property
    def kind(self) -> str:
        """What it names: a run, a mean over seeds, a comparison, a duel or a sweep."""
        keys = {key.partition(".")[0] for key, _ in self.pairs}
        return next((kind for key, kind in _KINDS.items() if key in keys), "run")

    def parameters(self, values: Mapping[str, str]) -> Parameters:
        """Some of its values, as the parameters of a run."""
        try:
            return portable_parameters(values, self.version)
        except InputError as error:
            raise error.after("In the token") from None


class OwnCodeError(InputError):
    """The run used someone's own Python, which no token can hold."""


class NewerVersionError(InputError):
    """The run has a dynamics version that this Memetics does not know."""


def write_token(
    parameters: Parameters, digest: str | None = None, claims: Iterable[str] = (), version: int = DYNAMICS
) -> str:
    """The token of a run whose graph is loaded. It lists only what differs from the version's defaults."""
    return token_from(parameter_texts(parameters, version).items(), digest, claims, version)


def parameter_texts(parameters: Parameters, version: int = DYNAMICS) -> dict[str, str]:
    """What differs from a version's defaults, as a token writes it, with the seed first."""
    values = as_texts(parameters.differences(version))
    return ({"seed": values["seed"]} if "seed" in values else {}) | values


def token_from(
    pairs: Iterable[tuple[str, str]], digest: str | None, claims: Iterable[str], version: int
) -> str:
    """A token of any kind. The digest comes last, so that a token that was cut short has none."""
    ending = [*(("claim", claim) for claim in claims), *([("digest", digest)] if digest else [])]
    return join_pairs([("v", str(version)), *pairs, *ending])


def join_pairs(pairs: Iterable[tuple[str, str]]) -> str:
    """Keys and values as a token. A tilde is escaped too, since it is markup in LaTeX and Markdown."""
    query = "&".join(f"{key}={quote(value, safe=_READABLE + '@')}" for key, value in pairs)
    return PREFIX + query.replace("~", "%7E")


def split_pairs(token: str) -> list[tuple[str, str]]:
    """The keys and values of a token, or of its query alone."""
    if len(token) > LONGEST_TOKEN:
        raise InputError(f"A token can have at most {LONGEST_TOKEN:,} characters, not {len(token):,}.")
    query = ADDED_TO_LINKS.sub("", token.strip().removeprefix(PREFIX).removeprefix("?"))
    pairs = []
    for part in filter(None, query.split("&")):
        key, equals, value = part.partition("=")
        if not equals:
            raise InputError(f"{quoted(part)} in the token has no value. Was the token cut short?")
        pairs.append((key, unquote(value)))
    return pairs


def read_token(token: str) -> Token:
    """Read a run's token, or its query alone, against the defaults of its own dynamics version."""
    parts = read_parts(token)
    if parts.kind != "run":
        raise InputError(f"This is the token of a {parts.kind}, not of one run. {VERIFY} checks it.")
    return Token(parts.parameters(single_values(parts.pairs)), parts.digest, parts.claims, parts.version)


def read_parts(token: str) -> Parts:
    """Read what tokens of every kind have in common."""
    pairs = split_pairs(token)
    common = single_values([pair for pair in pairs if pair[0] in ("v", "digest")])
    version, digest = read_version(common.get("v")), common.get("digest")
    if digest is not None and not re.fullmatch(r"[0-9a-f]{12}", digest):
        raise InputError(
            f"The token's digest, {quoted(digest)}, is not 12 hexadecimal digits. Was it cut short?"
        )
    claims = tuple(value for key, value in pairs if key == "claim")
    return Parts([pair for pair in pairs if pair[0] not in ("v", "digest", "claim")], digest, claims, version)


def names_own_code(token: str) -> bool:
    """Whether a token of any kind says that some run of it rests on its author's Python."""
    return bool(re.search(rf"[&.](game|code)={OWN_GAME}", token))


def single_values(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Pairs in which no key may come twice."""
    values: dict[str, str] = {}
    for key, value in pairs:
        if key in values:
            raise InputError(f"The token gives {quoted(key)} twice.")
        values[key] = value
    return values


def read_version(version: object) -> int:
    """Check the number of a dynamics version."""
    if version is None or not re.fullmatch(r"[1-9][0-9]{0,5}", str(version)):
        raise InputError(
            f"A token starts with {PREFIX}v= and its dynamics version, as in {PREFIX}v=1&seed=7."
        )
    if int(str(version)) not in DEFAULTS:
        raise NewerVersionError(
            f"This run has dynamics version {version}, which needs a newer Memetics. Please upgrade."
        )
    return int(str(version))


def portable_parameters(values: Mapping[str, Any], version: int = DYNAMICS) -> Parameters:
    """Parameters from a token, a record or a link: read against a version's defaults, and with no path."""
    values = tidy_keys(values)
    if str(values.get("game")).startswith(OWN_GAME) or str(values.get("code")).startswith(OWN_GAME):
        raise OwnCodeError(NEEDS_OWN_CODE)
    older = {name: value for name, value in DEFAULTS[version].items() if value != DEFAULTS[DYNAMICS][name]}
    parameters = Parameters(**older).changed(**values)
    if parameters.nodes is not None or not isinstance(parameters.graph, str | GraphReference):
        raise InputError("It names a file. It may name only a graph family, or a graph by its digest.")
    return parameters


def run_id(parameters: Parameters, digest: str) -> str:
    """A hash of everything that decides a run. For a user's own code, the digest of the results stands in."""
    # Always against the first defaults, so that an id outlives new parameters and new defaults.
    values = parameter_texts(parameters, min(DEFAULTS))
    values.pop("names", None)
    pairs = sorted(values.items()) + ([("digest", digest)] if parameters.own_code else [])
    return hashlib.sha256(join_pairs(pairs).encode()).hexdigest()[:12]


def as_texts(values: Mapping[str, Any]) -> dict[str, str]:
    """Parameters' values as a token writes them, before any escapes."""
    return {
        name: write_events(value) if name == "events" else as_text(value) for name, value in values.items()
    }
