"""Run the findings' sweeps, and write their page and figures."""

from pathlib import Path

import click

from memetics.core.errors import InputError
from memetics.experiments.findings import regenerate

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--out", type=_FOLDER, help="The folder for the page, if not docs/.")
@click.option("--work", type=_FOLDER, help="Where the sweeps are kept, if not in your cache folder.")
@click.option("--workers", type=int, help="Processes to use. [default one for each core]")
def command(out: Path | None, work: Path | None, workers: int | None) -> None:
    """Regenerate the findings. Sweeps that are already done are not run again."""
    try:
        click.echo(f"Wrote {regenerate(out, work, workers)}")
    except InputError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    command()
