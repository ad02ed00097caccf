import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.manifold import trustworthiness
from sklearn.metrics import adjusted_rand_score, silhouette_score

from core import api
from core.base import Context
from core.base.paths import ROOT
from core.display import present
from core.people.trait_ratings import traits_on_map
from core.words import (
    GivenName,
    MapWords,
    cluster_map,
    digests,
    on_axes,
    relabelled,
    shipped_maps,
    shipped_places,
    umap_places,
    until_umap,
    words_in,
)
from core.words.charts.maps import map_chart
from core.words.lens import open_lens
from tests.support.samples import MARKER, unit_vectors

pytestmark = pytest.mark.slow


def places_in(rows):
    return np.array([[row["x"], row["y"]] for row in rows])


def test_clusters_are_the_papers_k_means_with_the_best_silhouette():
    words = MapWords(open_lens(language="ne"))
    raw = words.lens.embedding.raw(words.rows())
    fits = {k: KMeans(k, random_state=0, n_init="auto").fit_predict(raw) for k in range(5, 11)}
    scores = {k: silhouette_score(raw, labels, metric="cosine") for k, labels in fits.items()}
    result = api.clusters(language="ne", layout="pca")
    k = max(scores, key=scores.get)
    assert (result.summary["k"], result.summary["silhouette"]) == (
        k,
        pytest.approx(scores[k], abs=1e-5),
    )
    assert adjusted_rand_score(fits[k], [row["cluster"] for row in result.rows]) == 1
    shares = [each["share"] for each in result.summary["clusters"]]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1)


def test_one_seed_gives_one_faithful_map_on_one_thread_and_on_four(tmp_path):
    def run(threads):
        limits = {f"{pool}_NUM_THREADS": threads for pool in ("OMP", "OPENBLAS", "NUMBA")}
        environment = os.environ | limits | {"TEENLENS_HOME": str(tmp_path / threads)}
        command = [sys.executable, "-m", "core", "clusters", "--language=ne", "--format=json"]
        output = subprocess.check_output([*command, "--seed=1"], env=environment, cwd=ROOT)
        return json.loads(output)

    first = run("1")
    assert first == run("4")
    assert first["summary"]["layout"] == "umap"
    words, places = MapWords(open_lens(language="ne")), places_in(first["rows"])
    assert not np.allclose(places, shipped_places(words))
    assert trustworthiness(words.lens.unit(words.rows()), places, metric="cosine") > 0.9


@pytest.mark.parametrize("exclusive", [False, True])
@pytest.mark.parametrize("name", ["nepali-news", "gpt2-words", "spacy-lg"])
def test_the_shipped_maps_still_fit(english, glove, name, exclusive):
    """If not, run `python -m assets.rebuild maps`."""
    words = MapWords(open_lens(name), exclusive)
    places = umap_places(words, Context(run_map=lambda *_: pytest.fail("UMAP was run")))
    assert trustworthiness(words.lens.unit(words.rows()), places, metric="cosine") > 0.85


def test_shipped_places_are_for_just_those_vectors_and_borrowed_for_most_of_them():
    words = MapWords(open_lens(language="ne"))
    unit, places = words.lens.unit(words.rows()), shipped_places(words)
    assert np.array_equal(shipped_maps.shipped_places(unit[::-1] + 1e-6), places[::-1])
    assert shipped_places(replace(words, seed=1)) is shipped_places(replace(words, n=999)) is None
    longer = replace(words, n=1_300)
    sketch = until_umap(longer, cluster_map(longer, 5))
    assert "borrowed" in sketch.notes[-1] and shipped_places(longer) is None
    borrowed = places_in(sketch.rows)
    assert np.array_equal(borrowed[:1_000], places)
    assert trustworthiness(words.lens.unit(longer.rows()), borrowed, metric="cosine") > 0.85
    for other in (unit_vectors(50, unit.shape[1]), unit_vectors(50, 3)):
        assert shipped_maps.borrowed_places(other) is shipped_maps.shipped_places(other) is None


@pytest.mark.parametrize("n", [1, 2, 3, 15])
def test_a_few_words_get_a_pca_map(n):
    result = api.clusters(n=n, language="ne")
    assert (len(result.rows), json.loads(result.to_json())["summary"]["layout"]) == (n, "pca")
    assert sum(len(trace.x) for trace in map_chart(result).data) == n


def test_three_words_are_one_cluster_unless_k_is_given():
    result = api.clusters(n=3, language="ne")
    assert (result.summary["k"], result.summary["silhouette"]) == (1, None)
    assert "too few to cluster" in result.finding
    assert api.clusters(n=3, k=2, language="ne").summary["k"] == 2


@pytest.mark.parametrize(
    ("limits", "cure"),
    [
        ({"min_d": 2}, "lower the effect size"),
        ({"min_cosine": 0.95}, "lower the least cosine"),
        ({"alpha": 0.0001}, "allow a larger p"),
        (
            {"min_d": 2, "min_cosine": 0.95},
            "lower the least cosine, allow a larger p and lower the effect size",
        ),
    ],
)
def test_no_words_blame_the_filter_that_keeps_them_out(limits, cure):
    result = api.clusters(exclusive=True, language="ne", **limits)
    assert (result.rows, result.summary["k"]) == ([], 0)
    assert result.finding.endswith(f"To widen it, {cure}.")
    assert result.to_csv().startswith("word,cluster,label")
    assert not map_chart(result).data


@pytest.mark.parametrize(("n", "k"), [(100, 0), (100, 1), (100, -3), (100, 31), (10, 10), (2, 2)])
def test_an_impossible_k_is_refused(n, k):
    with pytest.raises(api.InputError, match=f"cannot be split into k = {k}"):
        api.clusters(n=n, k=k, language="ne")


def test_an_edited_label_stays_with_its_words(glove):
    words = MapWords(open_lens(glove))
    before = cluster_map(words, 5)
    number = next(each["cluster"] for each in before.summary["clusters"] if "sex" in each["label"])
    named = words_in(before, number)
    after = relabelled(words, cluster_map(words, 7), [GivenName("mine", digests(named))])
    (kept,) = [each["cluster"] for each in after.summary["clusters"] if each["label"] == "mine"]
    assert len(set(words_in(after, kept)) & set(named)) > len(named) / 2
    assert {row["cluster"] for row in after.rows if row["label"] == "mine"} == {kept}


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Sex", "Sex"), ("Violence and sexual abuse",) * 2, (f"sex and {MARKER}", "•••")],
)
def test_a_name_may_use_the_terms_that_ours_do_and_no_other_hidden_word(name, shown):
    mapped = cluster_map(words := MapWords(open_lens(language="ne")), 5)
    renamed = relabelled(words, mapped, [GivenName(name, digests(words_in(mapped, 1)))])
    assert present(renamed, Context()).summary["clusters"][0]["label"] == shown


def test_each_name_on_the_opening_map_is_true_and_its_weakness_is_said(english):
    mapped = api.clusters(layout="pca")
    for each in mapped.summary["clusters"]:
        themes = [row["theme"] or "" for row in mapped.rows if row["cluster"] == each["cluster"]]
        own = themes.count(each["label"].split(":")[0].replace(" ", "_"))
        assert each["label"].startswith("mixed") or own > len(themes) / 2
    assert "They are weak" in mapped.finding


def test_on_axes_a_trait_lies_where_its_own_vector_puts_it(english):
    words = MapWords(lens := open_lens(english))
    mapped = on_axes(words, cluster_map(words, 5), [("teenager", "adult"), ("girl", "boy")])
    trait = next(r for r in traits_on_map(words, mapped, "us").rows if r["word"] == "thoughtful")
    own, girl, boy = lens.unit(lens.embedding.look_up(["thoughtful", "girl", "boy"]).rows)
    assert trait["x"] < 0 and trait["y"] == pytest.approx(own @ (girl - boy), abs=1e-6)


def test_a_trait_that_is_on_the_map_is_overlaid_on_itself(english):
    words = MapWords(open_lens(english))
    mapped = cluster_map(words, None)
    traits = traits_on_map(words, mapped, "us").rows
    own, overlaid = (
        next(r for r in rows if r["word"] == "rebellious") for rows in (mapped.rows, traits)
    )
    assert (overlaid["x"], overlaid["y"]) == pytest.approx((own["x"], own["y"]))
    assert len(traits) == 20
