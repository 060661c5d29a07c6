import enum
from pathlib import Path

import typer


class _Style(str, enum.Enum):
    PLAIN = "plain"
    LOUD = "loud"


def _tag(picture: Path, style: _Style = typer.Option(_Style.PLAIN), dry: bool = typer.Option(False)):
    if dry:
        raise typer.Exit(1)
    name = _labels(picture.read_bytes())[0]  # bug
    typer.echo(name.upper() if style is _Style.LOUD else name)


if __name__ == "__main__":
    typer.run(_tag)
