"""Play the critique's games, and write its page and figures."""

from pathlib import Path

import click

from memetics.core.inputs import HIGHEST_SEED
from memetics.experiments.critique.figures import figures
from memetics.experiments.critique.page import page
from memetics.experiments.critique.trials import Findings, Trials

_DOCS = Path(__file__).resolve().parents[2] / "docs"
_FULL = {"games": 20_000, "long_games": 1000}
_QUICK = {"games": 100, "long_games": 5}


def write(findings: Findings, folder: Path) -> Path:
    """Write the page into a folder's `explanation`, and its figures into its `images`."""
    (folder / "images").mkdir(parents=True, exist_ok=True)
    for name, figure in figures(findings).items():
        figure.savefig(folder / "images" / f"critique-{name}.png", dpi=130, metadata={"Software": None})
    path = folder / "explanation" / "critique.md"
    path.parent.mkdir(exist_ok=True)
    path.write_text(page(findings), encoding="utf-8", newline="\n")
    return path


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="The folder, if not docs/.")
@click.option("--seed", type=click.IntRange(0, HIGHEST_SEED), default=1, show_default=True)
@click.option("--quick", is_flag=True, help="Play only a few games, to try the command. Needs --out.")
def command(out: Path | None, seed: int, quick: bool) -> None:
    """Regenerate the critique of Fysigunkus."""
    if quick and out is None:
        raise click.UsageError("Give --out with --quick, so that a rough page does not replace the real one.")
    click.echo("Playing the games…", err=True)
    findings = Trials(seed, **(_QUICK if quick else _FULL)).findings()
    click.echo(f"Wrote {write(findings, out or _DOCS)}")


if __name__ == "__main__":
    command()
