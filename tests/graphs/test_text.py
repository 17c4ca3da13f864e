import pytest

from memetics import InputError
from memetics.core.text import decode


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_is_saved(encoding, ending):
    assert decode(f"Zoë’s{ending}café{ending}".encode(encoding), "f") == "Zoë’s\ncafé\n"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b"\xff\xfea", b"\x81\x8d"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="essay is not text"):
        decode(data, "essay")
