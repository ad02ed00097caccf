"""Every kind of file, against gensim's reading of gensim's own test files."""

import bz2
import gzip
import io
import lzma
import pickle
import struct
import tarfile
from pathlib import Path

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import common_texts, datapath
from hypothesis import given
from hypothesis import strategies as st

from core import api
from core.embeddings.readers.word2vec import is_word2vec_binary, read_word2vec_binary
from core.words.lens import open_lens
from tests.support.fake_hub import zipped
from tests.support.samples import BASE, unit_vectors

APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X        "


def gensim_file(name):
    return Path(datapath(name)).read_bytes()


def word2vec_binary(words, vectors, *, end=b"\n", rows=None):
    header = b"%d %d\n" % (rows or len(words), len(vectors[0]))
    pairs = zip(words, np.float32(vectors), strict=True)
    return header + b"".join(
        word.encode() + b" " + vector.tobytes() + end for word, vector in pairs
    )


def tarred(content):
    archive, member = io.BytesIO(), tarfile.TarInfo("folder/vectors")
    member.size = len(content)
    with tarfile.open(fileobj=archive, mode="w:gz") as opened:
        opened.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def assert_same_as(expected, name="mine"):
    added, rows = open_lens(name).embedding, range(len(expected))
    assert added.words(range(len(added.unit))) == expected.index_to_key
    np.testing.assert_allclose(added.raw(rows), expected.vectors, rtol=1e-5, atol=1e-6)
    return added


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ("lee_fasttext.vec", {}),
        ("crime-and-punishment.vec", {}),
        ("word2vec_pre_kv_c", {}),
        ("EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt", {}),
        ("test_glove.txt", {"no_header": True}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("poincare_vectors.bin", {"binary": True}),
    ],
)
def test_word2vec_and_glove_files_give_gensims_vectors(add_text, file, options):
    add_text(gensim_file(file))  # under a name that ends in .txt
    assert_same_as(KeyedVectors.load_word2vec_format(datapath(file), **options))


@pytest.mark.parametrize(
    "file", ["lee_fasttext", "lee_fasttext_new", "non_ascii_fasttext", "crime-and-punishment"]
)
def test_fasttext_models_give_gensims_vectors_for_unseen_words_too(add_text, file):
    expected = load_facebook_vectors(datapath(f"{file}.bin"))
    add_text(gensim_file(f"{file}.bin"))
    added = assert_same_as(expected)
    assert added.counts.tolist() == expected.expandos["count"].tolist()
    for unseen in ("teenagerish", "किशोरहरू"):
        result = api.neighbors(unseen, n=3, embedding="mine")
        words, cosines = zip(*expected.most_similar(unseen, topn=3), strict=True)
        assert tuple(row["word"] for row in result.rows) == words
        assert [row["cosine"] for row in result.rows] == pytest.approx(cosines, abs=1e-5)
        assert f"“{unseen}”: each was composed" in result.notes[1]


def test_the_whole_study_takes_unseen_words(add_text):
    add_text(gensim_file("lee_fasttext_new.bin"))
    assert api.weat(["teenagerish", "the"], embedding="mine").summary["missing"] == []
    assert api.ratings(embedding="mine").summary["n"] == 20
    assert len(api.associated(n=30, embedding="mine").rows) == 30
    assert api.exclusive(n=5, min_d=0, alpha=1, embedding="mine").rows


@pytest.mark.parametrize("file", ["pang_lee_polarity_fasttext", "toy-model"])
def test_a_model_agrees_with_the_vec_file_that_fasttext_wrote(add_text, file):
    add_text(gensim_file(f"{file}.bin"), name="model")
    add_text(gensim_file(f"{file}.vec"), name="text")
    model, text = (open_lens(name).embedding for name in ("model", "text"))
    words = [word for word in text.words(range(len(text.unit))) if word != "</s>"]
    ours, theirs = (each.raw(each.look_up(words).rows) for each in (model, text))
    np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=1e-5)


PACKINGS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "tar": tarred,
    "zip": lambda content: zipped({"vectors": content}),
    "gzip in zip": lambda content: zipped({"vectors.gz": gzip.compress(content)}),
    "macOS": lambda content: zipped(
        {
            "__MACOSX/a/._vectors": APPLE_DOUBLE,
            "a/": b"",
            "a/.DS_Store": b"\0\0\0\1Bud1",
            "a/README": "Vectors, version 2\n",
            "a/vectors": content,
        }
    ),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("file", ["test_glove.txt", "poincare_vectors.bin", "toy-model.bin"])
def test_a_packed_file_reads_like_the_plain_one(add_text, file, packing):
    plain = add_text(gensim_file(file), name="plain")
    packed = add_text(PACKINGS[packing](gensim_file(file)), name="packed")
    assert packed.provenance["fingerprint"] == plain.provenance["fingerprint"]


def test_one_of_several_files_must_be_chosen(add_text):
    archive = zipped({"v/2d.txt": "a 1 0\nb 0 1\n", "v/3d.txt": BASE, "LICENSE": "Free."})
    with pytest.raises(api.InputError, match=r"v/2d.txt and v/3d.txt\. Name one of them"):
        add_text(archive)
    with pytest.raises(api.InputError, match="no file called “4d”"):
        add_text(archive, member="4d")
    assert add_text(archive, member="3d.txt").summary == {"words": 4, "dimensions": 3}


WORDS = st.text(st.characters(codec="utf-8", exclude_characters=" \r\n"), min_size=1)


@given(st.lists(WORDS, min_size=1), st.sampled_from([b"", b"\n"]), st.integers(1, 99))
def test_binary_rows_come_back_however_the_bytes_arrive(words, end, size):
    vectors = unit_vectors(len(words), 8, seed=size)
    data = word2vec_binary(words, vectors, end=end)
    assert is_word2vec_binary(data)
    ((found, numbers),) = read_word2vec_binary(
        (data[i : i + size] for i in range(0, len(data), size)), "f"
    )
    assert (found, numbers.tolist()) == (words, vectors.tolist())


MODEL = gensim_file("crime-and-punishment.bin")
QUANTISED = MODEL[:84] + struct.pack("<q", 0) + MODEL[92:]
BAD_FILES = {
    "row 3: the file is cut short.*promises 3": word2vec_binary("abc", np.eye(3))[:-5],
    "row 4: the file is cut short.*promises 9": word2vec_binary("abc", np.eye(3), rows=9),
    "goes on after row 2": word2vec_binary("abc", np.eye(3), rows=2),
    "row 2: the vector holds NaN": word2vec_binary("ab", [[1, 0], [np.nan, 1]]),
    r"word \d+: the file is cut short": MODEL[:500],
    r"row \d+: the file is cut short": MODEL[:9_000],
    "its settings: the file is cut short": MODEL[:20],
    "quantised": QUANTISED,
    r"line \d\d: the file is cut short": gzip.compress(gensim_file("test_glove.txt"))[:9_000],
    "CRC": gzip.compress(MODEL)[:-8] + bytes(8),
    "zip that is cut short": zipped({"v": BASE})[:-30],
    "holds no embedding.*a.txt and b.txt": zipped({"a.txt": "Hello", "b.txt": "there"}),
    "cannot be unpacked": tarred(MODEL)[:-2_000],
    "pickle": pickle.dumps({"cat": [1, 0]}),
    "neither text": np.random.default_rng(0).bytes(5_000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause_and_leaves_nothing(add_text, home, cause):
    with pytest.raises(api.InputError, match=cause):
        add_text(BAD_FILES[cause])
    assert [path.name for path in home.glob("data/embeddings/*")] in ([], [".mine.lock"])


@pytest.mark.parametrize("kind", [Word2Vec, FastText])
def test_a_gensim_model_or_its_vectors(home, kind):
    options = {"bucket": 50} if kind is FastText else {}
    model = kind(common_texts, vector_size=8, min_count=1, workers=1, **options)
    for name, given_as in (("model", model), ("keyed", model.wv)):
        api.add(given_as, name=name)
        added = assert_same_as(model.wv, name)
        assert added.count(added.find("system")) == 4
        assert (added.find("systems") is not None) == (kind is FastText)


def test_the_counts_that_gensim_makes_up_are_not_kept(home):
    api.add(KeyedVectors.load_word2vec_format(datapath("toy-model.vec")), name="mine")
    assert open_lens("mine").embedding.counts is None


def test_words_with_an_array(home):
    api.add(np.array(["cat", "dog", "sky"]), [[1, 0], [4, 3], [0, 1]], name="mine")
    (row,) = api.neighbors("cat", n=1, embedding="mine").rows
    assert (row["word"], row["cosine"]) == ("dog", pytest.approx(0.8))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["a", "b"], np.eye(3)), r"each of the 2 words.*\(3, 3\)"),
        ((["a", "b"], [[1, 2], [3]]), "not a table"),
        ((["a", 7], np.eye(2)), "Word 2 is 7"),
        ((["a", "b"], [[1, 0], [0, 1e99]]), "row 2: .* infinity"),
        (("ab", np.eye(2)), "list of words"),
        ((["a", "b"],), "not this list alone"),
        (("",), "path is empty"),
    ],
)
def test_bad_python_input_is_refused(home, arguments, cause):
    with pytest.raises(api.InputError, match=cause):
        api.add(*arguments, name="mine")
