import io
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image

from memetics.core.errors import InputError
from memetics.viz.figures.metadata import token_in
from memetics.viz.figures.style import figure_bytes, new_figure, save_figure

TOKEN = "memetics:v=1&seed=7&names=A%20%281%29,B&start=0.9:a/b,0.1:c/d&digest=9c41e07a55d2"
NASTY = "$\\frac{ & $ --> <b> \x1b\x00 \U0010fffd"


def small_figure(words="plain"):
    figure = new_figure(3, 1, layout="none")
    axes = figure.add_subplot()
    axes.plot([1, 100], [1, 2])
    axes.set_xticks([1], [words])
    axes.set_title(words)
    return figure


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
@pytest.mark.filterwarnings("error")
def test_tokens_come_back_from_a_file_whatever_its_text(tmp_path, ending):
    path, long = tmp_path / f"figure.{ending}", "memetics:v=1&events=" + "1:slip=0.1;" * 500
    save_figure(small_figure(NASTY), path, token=[TOKEN, long], caption=NASTY + " memetics:v=1&not=mine")
    assert token_in(path) == [TOKEN, long]
    if ending == "svg":
        assert not ElementTree.parse(path).findall(".//{*}b")


def test_matplotlibs_own_savefig_keeps_the_token(tmp_path):
    figure = small_figure()
    figure.sign(TOKEN)
    figure.savefig(tmp_path / "figure.png", dpi=50)
    assert token_in(tmp_path / "figure.png") == [TOKEN]


def test_the_token_is_printed_under_the_figure_and_inside_its_edges():
    picture = Image.open(io.BytesIO(figure_bytes(small_figure(), token=TOKEN + "%WM" * 20, dpi=100)))
    foot = np.asarray(picture.convert("L"))[102:]
    assert foot.min() < 200
    assert foot[-3:].min() == foot[:, -3:].min() == 255


def test_a_picture_with_no_token_has_none_and_a_broken_one_is_named(tmp_path):
    save_figure(small_figure(), tmp_path / "plain.png")
    assert token_in(tmp_path / "plain.png") == []
    (tmp_path / "plain.png").write_bytes(b"\x89PNG broken")
    with pytest.raises(InputError, match="damaged"):
        token_in(tmp_path / "plain.png")


def test_threads_draw_the_same_bytes_and_change_no_setting():
    before = dict(dict.items(matplotlib.rcParams))
    with ThreadPoolExecutor(3) as pool:
        for ending in ("png", "svg", "pdf"):
            drawn = pool.map(lambda ending: figure_bytes(small_figure(), ending, TOKEN, dpi=60), [ending] * 3)
            assert len(set(drawn)) == 1
    assert dict(dict.items(matplotlib.rcParams)) == before
