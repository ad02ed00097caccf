from dataclasses import replace

from core.base import Context
from core.base.environment import CLASSROOM_VARIABLE
from core.language_models import Sampling
from core.writing import Source, example_of, unstored, with_baseline

FIRST = "At school, the teenager"


def planned(prompt=None, source=Source("gpt2"), **settings):  # noqa: B008
    return with_baseline(prompt, source, Sampling(**settings), Context())


def test_the_example_stands_only_for_the_very_same_request():
    assert [example_of(planned(each)).summary["done"] for each in (None, FIRST)] == [780, 60]
    others = [planned(seed=1), planned(n=2), planned(source=Source("distilgpt2"))]
    others += [planned("At sea, the teenager"), planned(source=Source(server="http://localhost"))]
    assert [example_of(each) for each in others] == [None] * 5


def test_the_example_is_what_gpt2_writes_and_the_coder_codes(gpt2, encoder, home):
    """If this fails, run `python -m assets.rebuild example-run`."""
    whole = planned()
    shipped = [row for row in example_of(whole).rows if row["number"] == 0][::7]
    prompts = tuple(p for p in whole.prompts if p.text in {row["prompt"] for row in shipped})
    again = unstored(replace(whole, prompts=prompts, sampling=Sampling(n=1)), Context()).rows
    same = [
        (old["id"], old["codes"]) == (new["id"], new["codes"]) and old["text"] in ("", new["text"])
        for old, new in zip(shipped, again, strict=True)
    ]
    # Another processor rounds differently, which can turn a close draw.
    assert len(same) == 8 and sum(same) >= 6


def test_no_shipped_text_is_hidden_even_in_a_classroom(monkeypatch, home):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    texts = [row for row in example_of(planned()).rows if row["text"]]
    assert len(texts) >= 500 and not [row["id"] for row in texts if row["sensitive"]]
