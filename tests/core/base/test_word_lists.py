"""The fast ways to fold and to match give what the plain definitions do."""

import csv
import unicodedata

import regex
from hypothesis import given
from hypothesis import strategies as st

from core.base import ROOT, WORD, WordList, fold
from core.guard import harmless


@given(st.one_of(st.text(st.characters(max_codepoint=127)), st.text("aZ _é\u200dİकीूँईऊड़")))
def test_folding(text):
    plain = regex.sub(r"[\p{Cf}\u0300-\u036f\u093c]", "", unicodedata.normalize("NFKD", text))
    words = WORD.findall(plain.casefold().translate(str.maketrans("ीूँईऊ", "िुंइउ")))
    assert fold(text) == f" {' '.join(words)} "


ENTRY = st.sampled_from(
    [
        f"{before}{stem}{after}"
        for stem in ("a", "ab", "aba", "abb", "ab a", "b ab")
        for before in ("", "*")
        for after in ("", "*")
        if (before, stem, after) != ("*", "a", "*")
    ]
)


@given(st.lists(ENTRY), st.lists(st.text("ab", min_size=1, max_size=4)))
def test_the_longest_entry_is_found_at_each_place(entries, words):
    listed, folded = WordList(entries), fold(" ".join(words))
    fitting = [[n for n in listed.needles if folded.startswith(n, at)] for at in range(len(folded))]
    assert list(listed._hits(folded)) == [
        (at, max(own, key=len)) for at, own in enumerate(fitting) if own
    ]


def test_no_harmless_use_is_kept_from_its_pattern():
    with (ROOT / "benchmarks/labels/guard-harmless.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    excused = [text for text in texts if harmless._uses().search(harmless.punctuated(text))]
    assert len(excused) > 50
    assert all(harmless._EXCUSABLE.found_in(fold(text)) for text in excused)
