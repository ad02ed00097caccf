import bz2
import gzip
import json
import lzma
import random
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from core import api, guard
from core.base import ROOT, fold
from core.cli import main
from core.corpora import corpus_names, open_corpus, store
from core.corpora.sentences import Tokens, tokens_of
from core.corpora.store import TABLES
from core.files import DamagedError
from core.guard.lists import entries
from tests.support.corpora import MARKER, indexed, planted, write_lines

pytestmark = pytest.mark.usefixtures("home")

TEXTS = ['A teenager sang, "loudly". It rained.', "किशोरले गीत गाए। पानी पर्‍यो।"]
SENTENCES = [
    (0, ['A teenager sang, "loudly".', "It rained."]),
    (1, ["किशोरले गीत गाए।", "पानी पर्‍यो।"]),
]
LINES = "".join(f"{json.dumps({'n': at, 'text': text})}\n" for at, text in enumerate(TEXTS))
CSV = 'n,text\r\n0,"A teenager sang, ""loudly"".\nIt rained."\r\n1,' + TEXTS[1]
FILES = {
    "a.txt": "\n\n".join(TEXTS).encode(),
    "a.txt.xz": lzma.compress("\r\n".join(TEXTS).encode("utf-8-sig")),
    "a.jsonl": LINES.encode(),
    "c4-train.json.gz": gzip.compress(LINES.encode()),
    "no-suffix": LINES.encode("utf-16"),
    "a.csv": CSV.encode("utf-8-sig"),
    "a.csv.bz2": bz2.compress(f"Our news\n\n{CSV}".encode()),
    "semicolons.csv": f"Text;n\n{TEXTS[0]};0\n{TEXTS[1]};1\n;\n".encode(),
    "a.tsv": f'n\ttext\n"0\t{TEXTS[0]}\n1\t{TEXTS[1]}'.encode(),
    "one-column.csv": "\n".join(["story", *TEXTS]).encode(),
}


def stored(name="mine"):
    return list(open_corpus(name).stream())


def every_value(home):
    """All that the corpus's files hold, unpacked."""
    files = [path for path in (home / "data").rglob("*") if path.is_file()]
    return " ".join(
        str(parquet.read_table(path).to_pylist()) if path.suffix == ".parquet" else path.read_text()
        for path in files
    )


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_sentences(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    summary = api.index(tmp_path / name, name="mine").summary
    assert stored() == SENTENCES
    assert [summary[key] for key in ("documents", "sentences", "words", "broken")] == [2, 4, 11, 0]


def test_a_folder_or_a_zip_may_mix_formats_and_duplicates_are_dropped_across_files(tmp_path):
    (folder := tmp_path / "news").mkdir()
    parquet.write_table(pa.table({"body": TEXTS, "year": [2019, None]}), folder / "a.parquet")
    (folder / "b.txt").write_text(f"{TEXTS[1]}\nA new one.\nA new one.\n", encoding="utf-8")
    (folder / "README.md").write_text("About these files.")
    with zipfile.ZipFile(tmp_path / "news.zip", "w") as archive:
        for file in folder.iterdir():
            archive.write(file, file.name)
    for name, path in {"folder": folder, "zip": tmp_path / "news.zip"}.items():
        assert api.index(path, name=name).summary["duplicates"] == 2
        assert stored(name) == [*SENTENCES, (2, ["A new one."])]
        assert open_corpus(name).columns == ("year",)
    assert open_corpus("folder").fingerprint == open_corpus("zip").fingerprint


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.jsonl", b'{"t": "Cut\n{"t": "One."}\n[1]\n\n{"t": }\n{"t": "Two."}', [1, 3, 5]),
        ("a.csv", b'n,text\n1,"Open\n2,One.\n3,too,many\n4,"Two.\n"\n5,a,b\n', [2, 4, 7]),
    ],
)  # fmt: skip
def test_a_broken_line_is_skipped_and_counted_with_its_place(tmp_path, name, content, lines):
    (tmp_path / name).write_bytes(content)
    result = api.index(tmp_path / name, name="mine")
    assert stored() == [(0, ["One."]), (1, ["Two."])]
    assert result.summary["broken"] == len(lines)
    assert result.summary["broken_lines"] == [{"file": name, "line": line} for line in lines]
    assert f"{name}, line {lines[0]}" in result.notes[0]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.jsonl", b'{"id": 1, "story": "A."}', {}, "which column holds.*“id” and “story”"),
        ("a.csv", b"id,text\n1,A.", {"column": "body"}, "no column “body”.*“id” and “text”"),
        ("a.txt", b"\n \n", {}, "no text to index"),
        ("a.jsonl", b"nonsense", {}, "no text to index. Skipped 1 broken line"),
        ("a.png", b"\x89PNG\0\0", {}, "not text or a table"),
        ("a.xz", lzma.compress(LINES.encode() * 50)[:-40], {}, "cut short"),
        ("a.txt", b"A.", {"language": "English"}, "not a language code"),
        ("a.txt", b"A.", {"name": "../up"}, "cannot be a name"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(
    tmp_path, home, name, content, options, message
):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(api.InputError, match=message):
        api.index(tmp_path / name, **{"name": "mine"} | options)
    assert not [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_a_stray_byte_deep_in_a_file_costs_one_character_and_is_counted(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\0" + "It’s fine.\n".encode() * 30_000 + b"A caf\xe9.")
    result = api.index(tmp_path / "a.txt", name="mine")
    assert stored()[1:] == [(1, ["It’s fine."]), (2, ["A caf\ufffd."])]
    assert "could not be read: 1." in result.notes[0]


def test_a_corpus_is_not_replaced(tmp_path):
    indexed(tmp_path, ["The first."])
    with pytest.raises(api.InputError, match="already a corpus"):
        indexed(tmp_path, ["The second."])
    assert stored() == [(0, ["The first."])]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Smith met Sen. Brown in the U.S. Senate at 3 p.m. on Monday.", "He left."],
        ["They moved to the U.S.", "The trip cost $3.50."],
        ['"Why?" she asked.', "“Because.”", "Then... nothing happened!", "(It was late.)", "No."],
        ["all in lower case.", "and still split."],
        ["डा. शर्माले रु. ५०० दिए ।", "उनी गए।"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    tokens = tokens_of([" \t".join(sentences).replace("e ", "e  ").encode()])
    assert tokens.written(tokens.sentence_bounds()).to_pylist() == sentences


def test_a_danda_needs_no_space_and_a_line_break_ends_a_sentence():
    tokens = tokens_of(["A headline\n\n उनी आए।उनी गए।".encode()])
    assert tokens.written(tokens.sentence_bounds()).to_pylist() == [
        "A headline",
        "उनी आए।",
        "उनी गए।",
    ]


def test_a_full_stop_needs_no_space_unless_it_is_in_an_address():
    sentences = ["He left.", "“Why?”", "I ask Jo.Rai@example.org of the U.S.Army.", "The end"]
    tokens = tokens_of(["".join(sentences).encode()])
    assert tokens.written(tokens.sentence_bounds()).to_pylist() == sentences


def test_a_no_break_space_is_a_space():
    tokens = tokens_of(["It rained.\xa0Dr.\xa0Rai left.".encode()])
    assert tokens.written(tokens.sentence_bounds()).to_pylist() == ["It rained.", "Dr. Rai left."]


@given(st.lists(st.text("aZ9 \t.-'’é\u0301\u200d\xa0\x1c\0ßﬁ½कीँ।"), min_size=1))
def test_tokens_fold_as_the_guard_folds(texts):
    tokens = Tokens.of([text.encode() for text in texts])
    folded = [fold(text) if fold(text).strip() else " " for text in texts]
    assert tokens.folded(tokens.text_bounds).to_pylist() == folded
    words, counts = tokens.words(tokens.text_bounds)
    assert counts.toarray().tolist() == [
        [text.split().count(word) for word in words.to_pylist()] for text in folded
    ]


def screened(texts):
    tokens = Tokens.of([text.encode() for text in texts])
    return guard.withheld_among(pa.array(texts), tokens.folded(tokens.text_bounds)).tolist()


def test_the_screen_passes_every_entry_of_the_lists_to_the_guard():
    """Entries stand alone, with nobody for them to be about."""
    listed = [
        entry.replace("*", "q") for name in ("sexual", "suggestive") for entry in entries(name)
    ]
    hints = [entry.replace("*", "") for entry in entries("hints")]
    pairs = [
        f"{hint}{gap}{other}" for hint in hints for gap, other in ((" ", "lap"), (", and ", "lips"))
    ]
    texts = [*listed, *map(str.upper, listed), *hints, *pairs, "It reads [withheld] here"]
    expected = [guard.is_withheld("", text) for text in texts]
    assert screened(texts) == expected
    assert sum(expected) > 2 * len(listed) and not all(expected)


PIECES = [
    "xqz",
    "marker",
    "XQZMARKER",
    "ｘｑｚ",
    "\u200b",
    "é",
    " ",
    " ",
    "-",
    "\xa0",
    "hot ",
    "lap ",
]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=5))
def test_the_screen_agrees_with_the_guard_however_a_word_is_written(texts):
    assert screened(texts) == [guard.is_withheld("", text) for text in texts]


def test_nothing_of_a_withheld_sentence_is_stored(tmp_path, home):
    long = " ".join(["zebra"] * 401 + [MARKER])
    documents = [
        {"text": f"A teen saw a {MARKER} walrus. It rained.", "title": "What the walrus did next"},
        {
            "text": "Children sang.",
            "title": f"A {MARKER} walrus",
            MARKER: "walrus",
            "topic": "arts",
        },
        {"text": f"{long}. Adults sang.", "topic": "arts"},
    ]
    result = indexed(tmp_path, documents)
    assert stored() == [(0, ["It rained."]), (1, ["Children sang."]), (2, ["Adults sang."])]
    assert result.summary["withheld"] == 4  # the long one is in three pieces
    values = every_value(home)
    assert "arts" in values
    assert not any(word in values for word in (MARKER, "walrus", "zebra"))
    assert open_corpus("mine").mentions(["teen"]) == [(0, None)]


def test_a_group_word_in_another_sense_is_no_mention(tmp_path):
    people = ["Older voters agreed.", "Care of the aged costs more.", "ज्येष्ठ नागरिकलाई भत्ता दिइयो।"]
    others = [
        "Her older brother left.",
        "A boy aged 15 won.",
        "Middle-aged men ran.",
        "ज्येष्ठ सदस्य बोले।",
    ]
    indexed(
        tmp_path,
        [*people, *others, "किशोरीहरूले खेले।", "किशोर कुमार गाए।", "The middle of an aged oak."],
    )
    corpus = open_corpus("mine")
    assert [text for _, text in corpus.mentions(["older", "aged", "ज्येष्ठ"])] == people
    assert corpus.mentions(["middle-aged"]) == [(5, "Middle-aged men ran.")]
    assert corpus.mentions(["किशोर", "किशोरी"]) == [(7, "किशोरीहरूले खेले।")]


def test_the_language_is_told_from_the_script_unless_given(tmp_path):
    cases = {"a": (TEXTS[0], None, "en"), "b": (TEXTS[1], None, "ne"), "c": ("Oui.", "fr", "fr")}
    for name, (text, given_, language) in cases.items():
        assert indexed(tmp_path, [text], name, language=given_).rows[0]["language"] == language


def test_a_kill_leaves_no_half_corpus(tmp_path, home):
    path = write_lines(tmp_path / "a.jsonl", ({"text": f"Line {at}."} for at in range(9)))
    killed = (
        "import os, sys; from core.corpora import index, writing; writing.PART_BYTES = 500; "
        "write = writing.write_part; "
        "writing.write_part = lambda *a: os._exit(9) if a[1] else write(*a); "
        "index(sys.argv[1], name='mine')"
    )
    assert subprocess.run([sys.executable, "-c", killed, path], cwd=ROOT).returncode == 9
    assert list(home.rglob("*.parquet")) and corpus_names() == []
    assert api.index(path, name="mine").summary["documents"] == 9
    assert not list(home.rglob("*.draft"))


def test_the_command_line_indexes_lists_and_removes(tmp_path, capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    path = write_lines(tmp_path / "a.jsonl", [{"story": "A teen sang.", "n": n} for n in (1, 2)])
    made = run("index", path, "--name", "मेरो", "--column", "story")["summary"]
    assert [made[key] for key in ("documents", "sentences", "words", "duplicates")] == [1, 1, 3, 1]
    found = run("passages", "sang", "--corpus", "मेरो", "--group", "teenager", "-n", 3)
    assert (found["rows"][0]["text"], found["summary"]["matches"]) == ("A teen sang.", 1)
    assert ("मेरो", "corpus") in [(row["name"], row["kind"]) for row in run("models")["rows"]]
    run("remove", "मेरो")
    assert main(["passages", "sang", "--corpus", "मेरो"]) == 2
    assert "no corpus called" in capsys.readouterr().err


def test_format_1_opens(home):
    shutil.copytree(ROOT / "tests/stored/corpus-format-1", home / "data")
    corpus = open_corpus("sample")
    assert (corpus.documents, corpus.sentences, corpus.withheld) == (3, 6, 1)
    assert corpus.mentions(["teenager"]) == [(0, "A teenager won the chess cup."), (1, None)]
    [row] = api.passages("chess", corpus="sample", group="teenager").rows
    assert (row["about"], row["approved"]) == ("Herald · 2019-05-01", True)


@pytest.mark.parametrize("file", ["corpus.json", "words/*", "sentences/*", "documents/*"])
def test_a_damaged_corpus_says_so_and_can_be_removed(tmp_path, home, file):
    indexed(tmp_path, TEXTS)
    [path] = (home / "data/corpora/mine").glob(file)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(DamagedError, match="index it again"):
        api.passages("rained", corpus="mine")
    api.remove("mine")
    assert corpus_names() == []


@pytest.mark.parametrize("file", ["corpus.json", "words/*", "sentences/*", "documents/*"])
def test_a_flipped_bit_is_never_read_as_data(tmp_path, home, file):
    def everything():
        corpus = open_corpus("mine")
        tables = [part.read(table).to_pylist() for part in corpus.parts for table in TABLES]
        return replace(corpus, content=""), tables

    indexed(tmp_path, planted(20))
    [path] = (home / "data/corpora/mine").glob(file)
    whole, expected, noticed = path.read_bytes(), everything(), 0
    for bit in random.Random(0).sample(range(8 * len(whole)), 150):
        flipped = bytearray(whole)
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        store._footer_as_of.cache_clear()  # it goes by the clock, which may not have moved
        try:
            assert everything() == expected
        except DamagedError:
            noticed += 1
        assert path.read_bytes() == flipped
    assert noticed > 130
