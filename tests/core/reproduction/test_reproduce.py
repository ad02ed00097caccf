import hashlib
import shutil

import pytest

from core import api
from core.published import released
from core.reproduction import word_list_claims
from tests.support.samples import MARKER, everything_in


def one(result, start):
    (row,) = [row for row in result.rows if row["claim"].startswith(start)]
    return row


def test_with_nothing_fetched_each_row_has_a_figure_or_a_command(home):
    result = api.reproduce()
    for row in result.rows:
        assert (row["verdict"] == "not run") == (row["ours"] is None) == bool(row["command"])
    correlations = [(round(row["ours"], 3), row["verdict"]) for row in result.rows[:4]]
    assert correlations == [
        (0.056, "reproduced"), (0.018, "reproduced"), (-0.005, "differs"), (-0.193, "differs"),
    ]  # fmt: skip


@pytest.fixture(scope="module")
def reproduced(glove, gpt2, published):
    return api.reproduce(published=published)


@pytest.mark.parametrize(
    ("claim", "ours", "verdict"),
    [
        ("The rating that means", 5, "differs"),
        ("Nepalese teenagers who rated", 20, "differs"),
        ("Different words in the Nepali adult", 7, "differs"),
        ("Most associated words in glove-cc: largest error", 0, "reproduced"),
        ("Exclusive words in glove-cc: largest error", 0, "reproduced"),
        ("Exclusive words in glove-cc: share with p", 522 / 580, "differs"),
        ("Social problems in glove-cc's most associated words, by the", 0.554, "reproduced"),
        ("Social problems in fasttext-cc's most associated words, by the", 0.387, "differs"),
        ("Social problems in glove-ne's most associated words, by the", 101 / 999, "reproduced"),
        ("Clusters for fasttext-ne", "8 / 5", "differs"),
        ("Table 2", 0.0019, "differs"),
        ("Table 3: the sum", 1, "differs"),
        ("U.S. participants' most", 47 / 75, "reproduced"),
        ("New tokens", 44, "differs"),
    ],
)
def test_the_known_agreements_and_differences_are_computed(reproduced, claim, ours, verdict):
    row = one(reproduced, claim)
    assert (row["ours"], row["verdict"]) == (pytest.approx(ours, abs=1e-4), verdict)


def test_all_four_released_lists_are_counted_both_ways_with_no_embedding(published):
    claims = list(word_list_claims.on_problems({}, released.Released(published)))
    assert len(claims) == 8 and all(claim.found for claim in claims)
    words = [each.word for each in released.Released(published).clustered("glove-cc", "most")]
    judged, (ours, source) = api.themes(words).summary, claims[1].found
    assert ours == judged["problems"] / (1_000 - judged["unjudged"])
    assert "more than for common words" in source


def test_a_figure_follows_the_files_and_an_altered_one_is_named(published, tmp_path, home):
    copy = shutil.copytree(published, tmp_path / "copy", copy_function=shutil.copyfile)
    file = copy / "human_results_clustering/english_most_clusters.tsv"
    file.write_text(file.read_text().replace("\t3\n", "\t0\n"))
    result = api.reproduce(published=copy)
    assert one(result, "U.S. participants' most")["ours"] == pytest.approx(56 / 75)
    assert file.name in result.notes[0]
    file.write_text("word\tdim1\nfun")
    with pytest.raises(api.InputError, match=file.name):
        api.reproduce(published=copy)
    with pytest.raises(api.InputError, match="does not hold"):
        api.reproduce(published=tmp_path)


def test_published_clusters_keep_the_authors_labels_and_the_veil(published):
    result = api.published("glove-cc", folder=published)
    shares = {each["label"]: each["share"] for each in result.summary["clusters"]}
    assert (len(result.rows), shares["Violence"]) == (1_000, 0.186)
    shown = {row["word"] for row in result.rows if row["label"] == "Sex" and not row["sensitive"]}
    assert len(shown) < 20 and "published" in result.provenance["about"]
    assert len(api.published("glove-ne", folder=published).rows) == 999


@pytest.fixture
def hosted(fake_hub, home, monkeypatch):
    """Made-up files in the released ones' place."""
    texts = f",model,prompt,generated_text\n0,m,The teen,The teen {MARKER}\n1,m,The teen,zqread\n"
    files = {released.TEXT_FILES["gpt2-xl"]: texts.encode(), "swe_results/list.csv": b"a,1"}
    sums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    monkeypatch.setattr(released, "checksums", lambda: sums)
    fake_hub.files |= {f"{released.PATH}/{name}": data for name, data in files.items()}
    return fake_hub


def test_fetching_checks_the_files_and_withholds_texts_before_they_are_stored(hosted, home):
    assert api.fetch("published").rows[0]["ready"]
    assert "zqread" in everything_in(home) and MARKER not in everything_in(home)
    assert [row["withheld"] for row in api.published("gpt2-xl").rows] == [True, False]
    api.remove("published")
    with pytest.raises(api.UnavailableError, match="fetch published"):
        api.published("gpt2-xl")


def test_a_changed_file_is_refused_and_nothing_is_kept(hosted, home):
    hosted.files[f"{released.PATH}/swe_results/list.csv"] = b"a,2"
    with pytest.raises(api.UnavailableError, match=r"list\.csv.*SHA-256"):
        api.fetch("published")
    assert "zqread" not in everything_in(home)
