import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st

from core import api
from core.api.lens import open_lens
from core.embeddings.readers.text import read_rows
from tests.support.samples import BASE, glove_text, unit_vectors


def read(data, chunk_size=1 << 20):
    data = data if isinstance(data, bytes) else data.encode()
    batches = list(
        read_rows((data[i : i + chunk_size] for i in range(0, len(data), chunk_size)), "f")
    )
    return [w for words, _ in batches for w in words], np.concatenate(
        [v for _, v in batches]
    ).tolist()


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + BASE,
        "\ufeff4 3\n" + BASE,
        BASE.replace("\n", "\r\n"),
        BASE.replace(" ", "\t"),
        "4 3\n" + BASE.replace("\n", " \n"),
        "\n" + BASE.replace("\n", "\n\n"),
        BASE.rstrip(),
    ],
)
def test_files_as_people_save_them_read_like_the_clean_one(saved):
    assert read(saved) == read(BASE)


@pytest.mark.parametrize(
    "odd", [". . .", "at a@b.com", "a\xa0b", "\xa0", "\x85", "null", "nan", "NA", '"', "2010"]
)
@pytest.mark.parametrize("first", [True, False])
def test_odd_words_stay_whole(odd, first):
    row = f"{odd} 1 2 3\n"
    words, vectors = read(row + BASE if first else BASE + row)
    assert (words[0 if first else -1], vectors[0 if first else -1]) == (odd, [1, 2, 3])


def test_a_word_cut_inside_a_character_is_kept():
    assert read(BASE.encode() + "कि".encode()[:-1] + b" 1 2 3\n")[0][-1] == "क\ufffd"


WORDS = st.text(st.characters(codec="utf-8", exclude_characters=" \t\n\r\v\f\0\ufeff"), min_size=1)


@given(st.lists(WORDS, min_size=1, max_size=20), st.booleans(), st.integers(10, 200))
def test_any_words_come_back_however_the_bytes_arrive(words, header, chunk_size):
    vectors = unit_vectors(len(words), 4)
    text = f"{len(words)} 4\n" * header + glove_text(words, vectors)
    assert read(text, chunk_size) == (words, vectors.tolist())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (BASE + "fox 1 0", "line 5: expected a word and 3 numbers"),
        (BASE + "fox 1 0 0 1\n", "line 5: expected a word and 3 numbers"),
        (BASE + "fox 1 x 0\n", "line 5: “x” is not a number"),
        (BASE + "fox 1 nan 0\n", "line 5: .* NaN"),
        (BASE + "fox 1 1e99 0\n", "line 5: .* infinity"),
        ("9 3\n" + BASE, "after 4 rows, but its first line promises 9"),
        (BASE.replace(" ", ","), "line 1: expected a word"),
        ("<html><body>Not found</body></html>", "line 1: expected a word"),
        (BASE.replace("\n", "\r"), "CR alone"),
        ("cat 1 0 0\n", "at least two words"),
        (BASE.encode("utf-16"), "UTF-8"),
        (gzip.compress(BASE.encode(), mtime=0), "compressed"),
        pytest.param("x" * 2_000_000, "limit of 1 MB", id="endless line"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_leaves_nothing(add_text, home, content, cause):
    with pytest.raises(api.InputError, match=cause):
        add_text(content)
    assert not [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"]


@pytest.mark.parametrize(
    ("file", "no_header"), [("lee_fasttext.vec", False), ("test_glove.txt", True)]
)
def test_real_files_give_gensims_vectors(home, file, no_header):
    expected = KeyedVectors.load_word2vec_format(datapath(file), no_header=no_header)
    api.add(datapath(file), name="real")
    added, rows = open_lens("real").embedding, range(len(expected))
    assert added.words(rows) == expected.index_to_key
    np.testing.assert_allclose(added.raw(rows), expected.vectors, atol=1e-6)
