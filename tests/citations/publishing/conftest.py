import re

import pytest
from bs4 import BeautifulSoup

import memetics
from memetics.citations.publishing import draft
from memetics.citations.publishing.repeats import Repeats


@pytest.fixture
def no_engine(monkeypatch):
    """Pages without their runs, for which an engine would have to be built."""
    monkeypatch.setattr(draft, "repeats_for", lambda *_: Repeats("", (), {}))


@pytest.fixture
def published(no_engine):
    def publish(text, name="essay.md", **options):
        made = memetics.publish_bytes(name, text.encode() if isinstance(text, str) else text, **options)
        return made, BeautifulSoup(made.html, "html.parser")

    return publish


@pytest.fixture(scope="session")
def claim(run):
    """A true claim's token, and its number as a sentence gives it."""
    return re.search(r"\[(\d+%)\]\((.*?)\)", run.cite("link", "cooperation@10")).group(2, 1)
