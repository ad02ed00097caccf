import csv
import io
import json
import re

import pytest

from core.base import Result, deciding
from core.cli.output import print_result

HOSTILE = "a\x1b[2J\x00b\x9b1m\x07c\rd"


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_no_output_can_steer_a_terminal(form, capsys):
    row = {"text": f"{HOSTILE}\nnext", "words": [HOSTILE], HOSTILE: 1}
    print_result(Result([row], {HOSTILE: 1}, {}, HOSTILE, (HOSTILE,)), form)
    out, err = capsys.readouterr()
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", (out + err).replace("\r\n", "\n"))
    if form == "json":
        assert json.loads(out)["rows"] == [row]
    if form == "csv":
        assert next(csv.DictReader(io.StringIO(out)))["text"] == "a [2J b 1m c d\nnext"


def test_what_decides_a_result_comes_last(capsys):
    print_result(Result([], notes=(deciding("Too few."), "Background.")), "table")
    assert capsys.readouterr().err == "Note: Background.\nWarning: Too few.\n"
