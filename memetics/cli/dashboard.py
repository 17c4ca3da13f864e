"""`memetics dashboard`: serve the dashboard on this machine."""

import webbrowser
from typing import Any

import click

from memetics.cli.flags import WithParameters, given
from memetics.cli.output import json_option, print_notices, print_result


@click.command("dashboard", cls=WithParameters)
@click.argument("scenario", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="If not given, 8765 or any free one."
)
@click.option(
    "--host", default="localhost", metavar="H", help="Where to listen. By default, this machine only."
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@json_option
def command(
    scenario: str | None, port: int | None, host: str, no_open: bool, as_json: bool, **flags: Any
) -> None:
    """Watch a run in the browser, ask why, and intervene. SCENARIO is a name, a TOML file or a token."""
    from memetics.viz.dashboard.opening import opening_for
    from memetics.viz.dashboard.server import serve

    opening = opening_for(scenario, **given(flags))
    print_notices(opening.parameters.notices())

    def announce(url: str) -> None:
        lines = f"The dashboard is at {url}", "Press Ctrl-C to stop it."
        print_result(as_json, {"ok": True, "url": url}, *lines)
        if not no_open:
            webbrowser.open(url)

    serve(opening, host=host, port=port, ready=announce)
