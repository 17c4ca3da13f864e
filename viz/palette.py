"""The colours of memes, societies and measures, shared by the figures and the dashboard."""

import hashlib
from functools import lru_cache
from itertools import count
from math import dist, hypot
from operator import mul

from memetics.games.interface import Game

# Five steps of lightness, so that they stay apart in grey and to colour-blind eyes.
_GOLD, _CALM, _TEAL, _RED, _PLUM = "#f2d467", "#8fbbd9", "#2aa38f", "#d1452b", "#6d3d91"

# The colours of a locus's original memes, by how many it has.
_LADDERS = {
    1: (_CALM,),
    2: (_CALM, _RED),
    3: (_CALM, _RED, _PLUM),
    4: (_CALM, _TEAL, _RED, _PLUM),
    5: (_CALM, _PLUM, _GOLD, _TEAL, _RED),
}
_SPARE = (_GOLD, _TEAL, _PLUM, _RED, "#3b3029", "#e58fb8", "#8a8f2a", "#2458b3", "#a8a29b", "#e8962e")
# For memes that users write. Each lies as far in Oklab as it can from the five above and from the others.
_OWN = (
    *("#385c14", "#f56ed1", "#1480f5", "#1de380", "#bf9214", "#9b77b6", "#80381d", "#f59b92"),
    *("#146e89", "#896e1d", "#bf3892", "#148914", "#f5b6f5", "#1453c8", "#5cb61d", "#14ece3"),
)
_CONES = (0.412, 0.536, 0.051), (0.212, 0.681, 0.107), (0.088, 0.282, 0.630)
_OKLAB = (0.210, 0.794, -0.004), (1.978, -2.429, 0.451), (0.026, 0.783, -0.809)

SOCIETY_COLOURS = ("#c9741c", "#3568b0")
# By the `place` of a measure's column. What one society does to the other has the doer's colour.
PLACE_COLOURS = {
    "": "#2b2f36",
    "a": SOCIETY_COLOURS[0],
    "b": SOCIETY_COLOURS[1],
    "across": "#8c9199",
    "within": "#2b2f36",
    "a_to_b": SOCIETY_COLOURS[0],
    "b_to_a": SOCIETY_COLOURS[1],
}
MEASURE_COLOURS = {
    "cooperation": "#1d8a78",
    "deception": _RED,
    "lying": "#e8962e",
    "truthfulness": "#3d8fc9",
    "trust": _PLUM,
    "misunderstanding": "#c76a9f",
    "stalled": "#8c9199",
    "payoff": "#2b2f36",
    "peace": "#4f8a1f",
    "taken": "#a8327f",
    "truces": "#1b9db3",
}
OTHER_COLOUR = "#c9ccd1"  # of the invented memes that are not shown one by one
PAYOFF_RAMP = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")  # viridis, from low to high


def meme_colour(game: Game, meme_name: str) -> str:
    """A meme's colour, as `#rrggbb`. That of a built-in meme never changes."""
    if meme_name not in game.places:  # an invented one
        return _invented_colour(meme_name)
    locus, number = game.places[meme_name]
    if game.loci[locus].memes[number].gathers:
        return OTHER_COLOUR
    if game.loci[locus].memes[number].is_own:
        return _own_colours(tuple(meme.name for meme in game.loci[locus].memes if meme.is_own))[meme_name]
    original = sum(not meme.added for meme in game.loci[locus].memes)
    ladder = _LADDERS[max(min(original, len(_LADDERS)), 1)]
    colours = (*ladder, *(colour for colour in _SPARE if colour not in ladder))
    return colours[number % len(colours)]


@lru_cache(maxsize=4096)
def _invented_colour(name: str) -> str:
    """It follows from the name, so that it is the same in every run and figure.

    It is the first of the name's draws that is neither grey, nor very light or dark, nor like a built-in one.
    """
    draws = (f"#{hashlib.sha256(f'{name}{n}'.encode()).hexdigest()[:6]}" for n in count())
    return next(colour for colour in draws if _is_free(_oklab(colour)))


def _is_free(colour: tuple[float, ...]) -> bool:
    is_apart = all(dist(colour, _oklab(other)) > 0.1 for other in _LADDERS[5])
    return is_apart and 0.44 < colour[0] < 0.86 and 0.06 < hypot(*colour[1:]) < 0.2


def _oklab(colour: str) -> tuple[float, ...]:
    """Nearly: a place in which equal distances look equal."""
    light = [(part / 255) ** 2.2 for part in bytes.fromhex(colour[1:])]
    cones = [sum(map(mul, row, light)) ** (1 / 3) for row in _CONES]
    return tuple(sum(map(mul, row, cones)) for row in _OKLAB)


@lru_cache(maxsize=64)
def _own_colours(rivals: tuple[str, ...]) -> dict[str, str]:
    """A name picks its colour. Where two rivals pick the same, the longer or later name picks again."""
    colours: dict[str, str] = {}
    for name in sorted(rivals, key=lambda name: (len(name), name)):
        free = [colour for colour in _OWN if colour not in colours.values()] or list(_OWN)
        colours[name] = min(free, key=lambda colour: hashlib.sha256(f"{name}{colour}".encode()).digest())
    return colours


def measure_colour(measure: str) -> str:
    """A measure's colour, by its name without game or place, such as `deception`."""
    return MEASURE_COLOURS.get(measure, PLACE_COLOURS[""])
