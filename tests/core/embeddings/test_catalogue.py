import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from core import api
from core.base.paths import ROOT
from core.words.lens import open_lens
from tests.support.samples import BASE, glove_text, unit_vectors

pytestmark = pytest.mark.slow


def names():
    return [row["name"] for row in api.models().rows if row["ready"]]


def test_an_added_embedding_outlives_the_cache_until_it_is_removed(base, home):
    shutil.rmtree(home / "cache", ignore_errors=True)
    assert api.neighbors("cat", n=1, embedding=base).rows[0]["word"] == "dog"
    api.remove(base)
    assert base not in names()
    with pytest.raises(api.InputError, match=r"no embedding called “base”.*nepali-news"):
        api.neighbors("cat", embedding=base)


def test_a_name_in_use_is_not_overwritten_but_can_be_used_again(base, add_text):
    other = "cat 1 0\nfox 1 1\n"
    with pytest.raises(api.InputError, match="already"):
        add_text(other, name=base)
    assert api.neighbors("cat", n=1, embedding=base).rows[0]["word"] == "dog"
    api.remove(base)
    add_text(other, name=base)
    assert api.neighbors("cat", n=1, embedding=base).rows[0]["word"] == "fox"


@pytest.mark.parametrize(
    "name", ["", "../up", "a/b", ".hidden", "a b", "gpt2", "gpt2-words", "glove-cc"]
)
def test_unsafe_and_reserved_names_are_refused(add_text, name):
    with pytest.raises(api.InputError, match="name"):
        add_text(BASE, name=name)


@pytest.mark.parametrize("name", ["..", "../embeddings", "", "absent"])
def test_remove_deletes_only_what_is_listed(base, name):
    with pytest.raises(api.InputError, match=r"no model called|nor a name on the hub"):
        api.remove(name)
    assert base in names()


def test_of_two_imports_at_once_one_wins_whole(home, tmp_path):
    path = tmp_path / "many.txt"
    path.write_text(glove_text([f"w{i}" for i in range(5000)]))
    with ThreadPoolExecutor() as pool:
        imports = [pool.submit(api.add, path, name="mine") for _ in range(2)]
    assert sorted(type(each.exception()).__name__ for each in imports) == ["InputError", "NoneType"]
    assert len(open_lens("mine").embedding.unit) == 5000


def test_zero_and_repeated_rows_are_named(add_text):
    added = add_text(BASE + "pad 0 0 0\ncat 0 1 0\n")
    assert added.summary == {"words": 4, "dimensions": 3}
    assert "“pad”" in added.notes[0]
    assert "“cat”" in added.notes[1]
    result = api.neighbors(["cat", "pad"], embedding="mine")
    assert result.summary["missing"] == ["pad"]
    assert [row["cosine"] for row in result.rows] == pytest.approx([0.8, 0, 0])


def test_the_language_is_told_from_the_words_and_a_mismatch_is_warned_of(add_text):
    assert add_text(glove_text(["किशोर", "बालक", "घर"])).rows[0]["language"] == "ne"
    assert "“ne” words" in api.neighbors("घर", embedding="mine", language="en").notes[0]


def test_a_damaged_starter_is_rebuilt_and_a_sound_one_is_not(home):
    first = api.neighbors("युवा", language="ne")
    (matrix,) = home.rglob("unit.f32")
    written = matrix.stat().st_mtime_ns
    assert api.neighbors("युवा", language="ne") == first
    assert matrix.stat().st_mtime_ns == written
    matrix.unlink()
    matrix.write_bytes(b"cut short")
    assert api.neighbors("युवा", language="ne") == first
    assert matrix.stat().st_size > 10**6


def test_damaged_or_newer_user_data_is_reported_and_kept(base, home):
    meta = home / "data/embeddings/base/embedding.json"
    meta.write_text(json.dumps(json.loads(meta.read_text()) | {"format_version": 99}))
    with pytest.raises(api.TeenlensError, match="newer teenlens"):
        api.neighbors("cat", embedding=base)
    meta.write_text("{")
    with pytest.raises(api.InputError, match=r"damaged.*remove base"):
        api.neighbors("cat", embedding=base)
    assert base not in names()
    assert meta.with_name("unit.f32").exists()


def test_an_embedding_stored_in_format_1_opens(home):
    shutil.copytree(ROOT / "tests/stored/embedding-format-1", home / "data/embeddings/old")
    (row,) = api.neighbors("किशोर", n=1, embedding="old").rows
    assert (row["word"], row["cosine"]) == ("sky", pytest.approx(0.8))
    assert open_lens("old").embedding.raw([4]).tolist() == [pytest.approx([0, -3, 4])]


def test_one_stored_with_counts_and_subwords_opens(home):
    shutil.copytree(ROOT / "tests/stored/embedding-format-1-subwords", home / "data/embeddings/old")
    result = api.neighbors(["cats", "sky"], n=1, embedding="old")
    assert (result.rows[0]["word"], result.rows[0]["cosine"]) == ("cat", pytest.approx(0.3))
    assert result.provenance["about"] == "a sample"
    assert "“sky” (7)" in result.notes[-1]


KILLED_IMPORT = """
import os, sys
from core import api
from core.embeddings import index

index.LEAST_NUMBERS, left = 1, int(sys.argv[1])

def die_at_the_nth_file_operation(event, arguments):
    global left
    if event in ("open", "os.mkdir", "os.rename") and os.environ["TEENLENS_HOME"] in str(arguments):
        if (left := left - 1) < 0:
            os._exit(9)

sys.addaudithook(die_at_the_nth_file_operation)
api.add(sys.argv[2], name=f"new{left}")
"""


def test_an_import_killed_at_any_moment_damages_nothing(base, home, tmp_path):
    words = [f"w{i}" for i in range(700)]
    (path := tmp_path / "new.txt").write_text(glove_text(words, unit_vectors(700, 40)))
    before, outcomes = api.neighbors("cat", embedding=base), set()
    for moment in count(0, 2):
        command = [sys.executable, "-c", KILLED_IMPORT, str(moment), str(path)]
        code = subprocess.run(command, cwd=ROOT, check=False).returncode
        assert api.neighbors("cat", embedding=base) == before
        listed = [row for row in api.models().rows if row["name"] == f"new{moment}"]
        if listed:
            assert len(api.neighbors("w1", n=999, embedding=f"new{moment}").rows) == 699
        outcomes.add((code, bool(listed)))
        if code != 9:
            break
    assert outcomes == {(9, False), (9, True), (0, True)}
    assert not list(home.rglob("*.draft"))


def test_an_import_leaves_another_that_is_under_way_alone(add_text, tmp_path):
    (path := tmp_path / "slow.txt").write_text(BASE)

    def meanwhile(step, _):
        if "other" not in names():
            add_text(BASE, name="other")
            with pytest.raises(api.InputError, match="no model called"):
                api.remove("slow")

    api.add(path, name="slow", progress=meanwhile)
    assert {"slow", "other"} <= set(names())


def test_a_language_that_is_not_the_studys_is_warned_of(add_text):
    french = glove_text(["chat", "chien", "ciel"])
    assert "another language" in add_text(french, name="guessed").notes[-1]
    assert "no words in “fr”" in add_text(french, name="stated", language="fr").notes[-1]
