"""The texts of a page's controls."""

from collections.abc import Mapping
from typing import Any

import solara

from memetics.viz.dashboard.session import Session


class Choices:
    """What was chosen or typed in some controls, which outlasts a reload."""

    def __init__(self, session: Session, name: str) -> None:
        self._kept: solara.Reactive[Any] = session.remembered(name, {})

    @property
    def texts(self) -> dict[str, str]:
        """By the control's name. A component that reads this is drawn again when it changes."""
        kept = self._kept.value
        pairs = kept.items() if isinstance(kept, dict) else ()
        return {name: text for name, text in pairs if isinstance(text, str)}

    def change(self, texts: Mapping[str, str]) -> None:
        self.replace(self.texts | dict(texts))

    def replace(self, texts: Mapping[str, str]) -> None:
        self._kept.set(dict(texts))
