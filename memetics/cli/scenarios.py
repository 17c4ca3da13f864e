"""`memetics scenarios`."""

import click

from memetics.cli.output import json_option, print_json
from memetics.parameters.presets import SCENARIOS


@click.command("scenarios")
@json_option
def command(as_json: bool) -> None:
    """List the named scenarios."""
    if as_json:
        print_json({"scenarios": [scenario._asdict() for scenario in SCENARIOS.values()]})
        return
    width = max(map(len, SCENARIOS))
    for scenario in SCENARIOS.values():
        click.echo(f"{scenario.name:<{width}}  {scenario.about}")
