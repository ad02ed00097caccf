"""From text to weighted co-occurrence counts."""

import gzip
import json
import tempfile
import tracemalloc
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.context import silent
from core.base.errors import InputError
from core.embeddings.readers import workspace_in
from core.embeddings.training import cooccurrence, corpus
from core.embeddings.training.cooccurrence import Tiling, count_pairs, read_tile
from core.embeddings.training.settings import settings_for
from core.files import Reader, unpacking


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("किशोरहरू विद्यालय गए।उनी हाँसे॥", "किशोरहरू विद्यालय गए उनी हाँसे"),
        ("गर्\u200dयो, १५ वर्ष", "गर्यो १५ वर्ष"),
        ("\u095c \u0921\u093c", "\u0921\u093c \u0921\u093c"),
        ("Don’t ‘quote’ cafe\u0301s, teen\xadager!", "don't quote cafés teenager"),
    ],
)
def test_words_stay_whole(text, expected):
    assert corpus.tokens_of(text) == expected.split()


WORDS = ["किशोर", "घर", "é", "it's", *"abcdefgh"]
LINES = st.lists(st.lists(st.sampled_from([*WORDS, "rare"]), max_size=30), max_size=8)


@given(LINES, st.integers(1, 12), st.integers(20, 300), st.sampled_from(["\n", "\r\n", "\r"]))
def test_counts_match_the_definition_however_often_they_spill(lines, window, size, newline):
    lines = [*lines, WORDS * 3]
    total = Counter(word for line in lines for word in line)
    expected = Counter()
    for line in lines:
        kept = [word for word in line if total[word] >= 3]
        for i, word in enumerate(kept):
            for j in range(max(0, i - window), min(len(kept), i + window + 1)):
                if i != j:
                    expected[word, kept[j]] += 1 / abs(i - j)

    settings = settings_for("glove", window=window, min_count=3)
    with (
        tempfile.TemporaryDirectory() as name,
        workspace_in(folder := Path(name), silent) as workspace,
        patch.object(cooccurrence, "PAIRS_AT_ONCE", size),
        patch.object(cooccurrence, "_LEAST_BLOCKS", 5),
        patch.object(corpus, "_PIECE_CHARACTERS", size),
    ):
        (folder / "text").write_bytes(newline.join(map(" ".join, lines)).encode("utf-8-sig"))
        text = corpus.read_corpus(folder / "text", settings, workspace)
        tiling = Tiling.of(text, settings)
        count_pairs(text, tiling, settings, folder, silent)
        found = Counter()
        for tiles in tiling.rounds():
            touched = []
            for pairs in (read_tile(folder, tile).tolist() for tile in tiles):
                touched += {row for pair in pairs for row in pair[:2]}
                for first, second, count in pairs:
                    a, b = text.words[first], text.words[second]
                    found.update(dict.fromkeys([(a, b), (b, a)], count))
            assert len(touched) == len(set(touched)), "threads would race"
    assert dict(found) == pytest.approx(dict(expected), rel=1e-5)
    assert text.counts.tolist() == [total[word] for word in text.words]
    assert text.counts.tolist() == sorted(text.counts, reverse=True)


TEXTS = ["किशोर घर\nteenager a b c", "d e f g h"] * 5
RECORDS = [{"url": "https://example.org", "text": text} for text in TEXTS]
JSON_LINES = "\n".join(map(json.dumps, RECORDS)).encode()


def read(folder, data, column=None):
    (folder / "corpus").write_bytes(data)
    with workspace_in(folder, silent) as workspace:
        return corpus.read_corpus(folder / "corpus", settings_for("glove"), workspace, column)


@pytest.mark.parametrize(
    ("data", "column"),
    [
        (JSON_LINES, None),
        (gzip.compress(JSON_LINES), None),
        (JSON_LINES.replace(b"text", b"said"), "said"),
        (pandas.DataFrame(RECORDS).to_parquet(), None),
        (pandas.DataFrame({"a": [{"b": text} for text in TEXTS], "c": 1}).to_parquet(), "a.b"),
    ],
    ids=["json lines", "gzip", "named", "parquet", "nested"],
)
def test_records_give_the_words_of_their_texts_alone(tmp_path, data, column):
    found, plain = read(tmp_path, data, column), read(tmp_path, "\n".join(TEXTS).encode())
    assert (found.words, found.counts.tolist()) == (plain.words, plain.counts.tolist())


def test_records_with_no_text_are_counted_aloud(tmp_path):
    assert read(tmp_path, b'{"url": 1}\n' + JSON_LINES).notes[0].endswith("1 row. See line 1.")
    assert "line 11: it is not" in read(tmp_path, JSON_LINES + b"\n{").notes[0]


@pytest.mark.parametrize(
    ("data", "column", "cause"),
    [
        (b'{"a": 1, "b": 2}', None, r"--column\): “a” and “b”"),
        (b"lszf]/x?n] ljBfnodf km'6an v]n] .", None, "Preeti"),
        (b"plain words", "said", "has no column “said”"),
    ],
    ids=["no field", "legacy font", "plain"],
)
def test_records_that_cannot_be_read_say_why(tmp_path, data, column, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, data, column)


@pytest.mark.parametrize("write", ["to_parquet", "to_json"])
def test_records_are_streamed(tmp_path, write):
    table = pandas.DataFrame({"text": [f"{n} {'word ' * 1_000}" for n in range(10_000)]})
    options = {"to_json": {"orient": "records", "lines": True}}.get(write, {})
    getattr(table, write)(path := tmp_path / "corpus", **options)
    files = unpacking.contents(path, tmp_path, None).files
    tracemalloc.start()
    read = sum(len(document.text) for document in Reader().documents(files))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert read > 50e6 and peak < 30e6
