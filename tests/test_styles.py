import re
from collections import Counter
from pathlib import Path


def test_no_two_stylesheets_define_the_same_class():
    """The stylesheets are bundled into one file, so a class that two of them define would restyle another page."""
    sheets = (Path(__file__).parents[1] / "web/src").rglob("*.css")
    names = Counter(name for css in sheets for name in {*re.findall(r"^\.([\w-]+)[ ,{]", css.read_text("utf-8"), re.M)})
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
