"""Guidance for a newcomer's round, from what the newcomer's seat sees."""

from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.rules import UNSTACKED, View
from memetics.games.faspeel.scenes import FACE_WORDS
from memetics.games.interface import Hint


def hint_for(view: View, house: HouseRules, other_secret: int | None, has_bumped: bool) -> Hint:
    """What the person can do now, and what would come of it. `other_secret` is None while it is covered."""
    if view.secret == UNSTACKED:
        return Hint(
            "The coin on your row of the board is your Show. Your other two coins make your Message. "
            "Turn them as you like, and stack them. The computer will see the Cover, but not the Secret "
            "beneath it. So a Cover can tell the truth, or lie."
        )
    if view.near:
        return _when_near(view, house, other_secret)
    outcome = _match(house) if view.secret == view.other_show else _clash(house, "it", "you")
    lead = (
        f"A Bump sends the Shows Away again. The round goes on until someone has {house.target}, and "
        "if you both get there, that is cooperation. To get ahead instead, shuffle to a Secret that clashes "
        "with the computer's Show, under a Cover that promises a match. Move Near"
        if has_bumped
        else "The Shows are Away, on a diagonal, so nobody can Bump. Only Bumps score, so move Near"
    )
    return Hint(
        f"{lead}, or shuffle first. If the computer then bumps, its Show ({FACE_WORDS[view.other_show]}) "
        f"meets your Secret ({FACE_WORDS[view.secret]}): {outcome}.",
        "near",
    )


def _when_near(view: View, house: HouseRules, other_secret: int | None) -> Hint:
    if other_secret is None:
        expected = view.other_cover
        evidence = f"Its Cover says {FACE_WORDS[expected]}. If that is true, it is"
    else:
        expected = other_secret
        evidence = f"That still lies uncovered, and is {FACE_WORDS[expected]}. So it is"
    outcome = (
        f"{_match(house)}."
        if expected == view.show
        else f"{_clash(house, 'you', 'the computer')}. "
        "You could flip your Show instead, but that takes your turn."
    )
    return Hint(
        f"The Shows are Near, so you can Bump: your Show ({FACE_WORDS[view.show]}) meets the computer's "
        f"Secret. {evidence} {outcome}",
        "bump",
    )


def _match(house: HouseRules) -> str:
    return f"a match, and you both score {house.match_points}"


def _clash(house: HouseRules, bumper: str, bumped: str) -> str:
    return (
        f"a clash, and a toss gives {house.clash_points} to {bumper} or, "
        f"one time in four, {house.tails_points} to {bumped}"
    )
