"""`python -m memetics.experiments.regenerate [essay] [analyses] [findings]`: by default all."""

from pkgutil import resolve_name

import click

from memetics.core.errors import InputError

_PARTS = {
    "essay": "memetics.experiments.essay:regenerate",
    "analyses": "memetics.experiments.analysis_pictures:draw_pictures",
    "findings": "memetics.experiments.findings:regenerate",
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Rewrite the example essay's numbers, the analyses' pictures and the findings."""
    for part in parts or _PARTS:
        click.echo(f"Regenerating: {part}")
        try:
            resolve_name(_PARTS[part])()
        except InputError as error:
            raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
