"""`memetics scenarios`."""

import click

from memetics.cli.output import json_option, print_result
from memetics.parameters.presets import SCENARIOS


@click.command("scenarios")
@json_option
def command(as_json: bool) -> None:
    """List the named scenarios."""
    width = max(map(len, SCENARIOS))
    lines = (f"{scenario.name:<{width}}  {scenario.about}" for scenario in SCENARIOS.values())
    print_result(as_json, {"scenarios": [scenario._asdict() for scenario in SCENARIOS.values()]}, *lines)
