"""A board of figures, drawn in a terminal."""

from collections.abc import Iterator

from memetics.games.interface import Scene, Square


def has_figures(scene: Scene) -> bool:
    return any(piece.shape == "figure" for seat in scene.seats for piece in seat)


def position(scene: Scene) -> Iterator[str]:
    """The squares, with seat 0 at the bottom. Beside each side's back rank are the pieces it has lost."""
    assert scene.board
    columns, rows = scene.board
    faces = {piece.square: piece.face for seat in scene.seats for piece in seat}
    for row in reversed(range(rows)):
        line = " ".join(faces.get(Square(column, row), "·") for column in range(columns))
        side = {0: scene.seats[0], rows - 1: scene.seats[1]}.get(row, ())
        taken = " ".join(piece.face for piece in side if not piece.square)
        yield f"{row + 1}  {line}{taken and f'   taken {taken}'}"
    yield "   " + " ".join(Square(column, 0).name[0] for column in range(columns))
