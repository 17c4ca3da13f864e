"""The parts that pages are made of. Whatever text they are given is shown as text, never as markup."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import anywidget
import ipyvue
import solara
import traitlets

from memetics.games.interface import Piece, Scene
from memetics.viz.dashboard.limits import MOST_UPLOAD_BYTES


def script(name: str) -> str:
    """An anywidget's `_esm`: the `render` of a module in static/, which may import others."""
    module = f'await import(new URL("/static/assets/{name}", location.href))'
    return f"export default {{ render: async (context) => ({module}).render(context) }};"


def tag(name: str, /, *children: Any, class_: str = "", tip: str = "", **attributes: Any) -> solara.Element:
    """An HTML element. Give it children, or open it in a `with` block. `tip` is shown on hover and focus."""
    return _html(name).element(
        tag=name, children=list(children), class_=class_, attributes=_spelt(tip, attributes)
    )


def _spelt(tip: str, attributes: dict[str, Any]) -> dict[str, Any]:
    attributes = {key.replace("_", "-"): value for key, value in attributes.items()}
    return {"data-tip": tip, "tabindex": 0, **attributes} if tip else attributes


@cache
def _html(name: str) -> type[ipyvue.Html]:
    """A class for each tag, since Solara reuses a widget of the same class and a browser cannot retag one."""
    return type(name, (ipyvue.Html,), {})


class _Button(ipyvue.Html):
    """It listens for as long as it lives. Reacton's `use_event` is deaf while the page is drawn."""

    pressed = traitlets.Callable()

    def __init__(self, **traits: Any) -> None:
        super().__init__(tag="button", _events=["click"], **traits)
        self.on_event("click", lambda *_: self.pressed())


def Button(
    label: str, on_click: Callable[[], object], class_: str = "button", **attributes: Any
) -> solara.Element:
    """A button. Its class is "button", "button primary" or "link". The attributes are those of `tag`."""
    attributes = _spelt(attributes.pop("tip", ""), {"type": "button", **attributes})
    return _Button.element(children=[label], class_=class_, attributes=attributes, pressed=on_click)


@dataclass(frozen=True)
class Field:
    """One control of a `Form`."""

    name: str
    label: str
    kind: str = "text"  # or "lines", "share" (a slider, 0 to 1), "choice", "switch" ("on" or "off"), "file"
    value: str = ""
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # each value and its label
    placeholder: str = ""
    fold: str = ""  # the title under which it is folded away
    hidden: bool = False


class _Form(anywidget.AnyWidget):
    _esm = script("form.js")
    fields = traitlets.List(traitlets.Dict()).tag(sync=True)
    button = traitlets.Unicode().tag(sync=True)
    draft = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_UPLOAD_BYTES).tag(sync=True)
    handlers = traitlets.Dict()

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._receive)

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        values: dict[str, Any] = {name: str(value) for name, value in message["values"].items()}
        for (field, file_name), data in zip(message["files"], buffers, strict=True):
            values[field] = (str(file_name), bytes(data))
        try:
            if handler := self.handlers.get(message["event"]):
                handler(values)
        finally:
            if message["event"] == "submit":
                self.send({"answered": True})


def Form(
    fields: Sequence[Field],
    button: str = "",
    on_submit: Callable[[dict[str, Any]], object] | None = None,
    on_change: Callable[[dict[str, Any]], object] | None = None,
    draft: str = "",
) -> solara.Element:
    """Labelled controls. `on_submit` gets every visible field's text, and `on_change` the one that changed.

    A chosen file comes with the submission, as its name and its bytes. If the page does not keep what is
    typed, give a `draft`: a name under which the browser does.
    """
    handlers = {"submit": on_submit, "change": on_change}
    return _Form.element(
        fields=[asdict(field) for field in fields], button=button, draft=draft, handlers=handlers
    )


class _Board(anywidget.AnyWidget):
    _esm = script("board.js")
    play = traitlets.Dict().tag(sync=True)


def Board(
    scenes: Sequence[Scene],
    names: Sequence[str],
    *,
    at: int = 0,
    players: Sequence[dict[str, Any]] = (),
    key: str = "",
) -> solara.Element:
    """Any game's scenes on a drawn table, to be stepped through from scene `at`.

    Every face in `scenes` is sent to the browser, so pass only what the viewer may see. Where pieces are
    players, `players` has each one's `name`, and its `agent` if a graph should show it. With a `key`, the
    game plays by itself when it is first shown, and the browser keeps the place in it.
    """
    play = {"scenes": list(map(drawable, scenes)), "names": list(names), "players": list(players)}
    return _Board.element(play={**play, "at": at, "key": key})


def drawable(thing: Scene | Piece) -> dict[str, Any]:
    """A scene or a piece as static/table.js takes it, without the fields that are None or False."""
    return asdict(
        thing, dict_factory=lambda items: {k: v for k, v in items if v is not None and v is not False}
    )
