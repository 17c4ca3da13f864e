import pytest


class Window:
    """A page from disk. Chromium is also told that it is offline."""

    def __init__(self, folder, go, evaluate):
        self._file, self._go, self.evaluate = folder / "page.html", go, evaluate

    def open(self, markup):
        self._file.write_text(f'<!doctype html><meta charset="utf-8">{markup}', encoding="utf-8")
        self._go(self._file.as_uri())


@pytest.fixture(params=["chromium", "firefox"])
def window(request, tmp_path):
    """`evaluate` takes an expression, and waits if that is a promise."""
    browser = request.getfixturevalue(request.param)
    if request.param == "firefox":
        browser.set_script_timeout(300)
        yield Window(tmp_path, browser.get, lambda script: browser.execute_script(f"return {script}"))
        return
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        yield Window(tmp_path, page.goto, page.evaluate)
