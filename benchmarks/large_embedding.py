"""Import, open and search a file of GloVe 840B's size and a tenth of it, beside gensim.

python -m benchmarks.large_embedding SPACY_MODEL FOLDER [ROWS...] [--searches]

FOLDER takes 9 GB, and is a TEENLENS_HOME afterwards, with the embeddings `made-ROWS`.
`--searches` uses what an earlier run imported, and saves the quarter hour that gensim takes.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from core import api
from core.words.lens import open_lens

from .large_file import write_large_file
from .measuring import Cost, in_fresh_process, measured

ROWS = (220_000, 2_200_000)
QUERIES = 200
_TURNS = 10


def show(what: str, ours: float, theirs: float | None = None, unit: str = "s") -> None:
    beside = f"{theirs:10.3f} {theirs / ours:6.1f}x" if theirs else ""
    print(f"{f'{what} ({unit})':58} {ours:9.3f} {beside}", flush=True)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def imported(path: Path, name: str) -> Cost:
    with suppress(api.InputError):
        api.remove(name)
    with measured() as cost:
        api.add(path, name=name, language="en")
    return cost


def reopened(name: str) -> tuple[float, float]:
    """To the first word looked up; then the first search, which loads faiss and the index."""
    opening = seconds(lambda: open_lens(name).embedding.find("teenager"))
    return opening, seconds(lambda: api.neighbors("teenager", embedding=name))


def query_words(name: str, below: int | None = None) -> list[str]:
    embedding = open_lens(name).embedding
    return embedding.words(np.random.default_rng(0).choice(below or len(embedding.unit), QUERIES))


def recall(name: str, words: Sequence[str], exact: Callable[[str], Sequence[str]]) -> float:
    found = ([row["word"] for row in api.neighbors([w], embedding=name).rows] for w in words)
    return statistics.mean(
        len({*ours} & {*exact(word)}) / 20 for word, ours in zip(words, found, strict=True)
    )


def loaded_by_gensim(path: Path, name: str, ours: Cost | None) -> Any:
    from gensim.models import KeyedVectors

    if ours is None:
        stored = open_lens(name).embedding
        peer = KeyedVectors(stored.unit.shape[1])
        peer.add_vectors(stored.words(range(len(stored.unit))), stored.unit * stored.norms[:, None])
        return peer
    with measured() as theirs:
        peer = KeyedVectors.load_word2vec_format(path)
    show("import, with the index", ours.seconds, theirs.seconds)
    show("import: peak memory besides mapped files", ours.gigabytes, theirs.gigabytes, "GB")
    return peer


def beside_gensim(path: Path, name: str, ours: Cost | None) -> None:
    peer = loaded_by_gensim(path, name, ours)
    answers: dict[str, list[tuple[str, float]]] = {}

    def most_similar(word: str) -> None:
        answers[word] = peer.most_similar(word, topn=20)

    def neighbors(word: str, **options: Any) -> api.Result:
        return api.neighbors([word], embedding=name, **options)

    for search in (most_similar, neighbors):
        search("teenager")
    for kind, below in (("common", 30_000), ("any", None)):
        words = query_words(name, below)
        our_times, their_times = [], []
        # In turns, so that both meet the same load; with a pause for idle threads to settle.
        for turn in range(_TURNS):
            time.sleep(0.5)
            our_times += [seconds(partial(neighbors, w)) for w in words[turn::_TURNS]]
            their_times += [seconds(partial(most_similar, w)) for w in words[turn::_TURNS]]
        for label, middle in (("median", np.median), ("mean", np.mean)):
            our_ms, their_ms = (1e3 * float(middle(times)) for times in (our_times, their_times))
            show(f"20 neighbours of {kind} words, {label}", our_ms, their_ms, "ms")
        found = recall(name, words, lambda word: [other for other, _ in answers[word]])
        show("  recall of gensim's", found, unit="share")
    gaps = [
        abs(row["cosine"] - peer.similarity(word, row["word"]))
        for word in words[:20]
        for row in neighbors(word).rows
    ]
    show("  largest difference from gensim's cosines", 1e6 * max(gaps), unit="millionths")
    exact = statistics.median(seconds(partial(neighbors, w, exact=True)) for w in words[:9])
    show("20 neighbours, exact mode", 1e3 * exact, 1e3 * statistics.median(their_times), "ms")

    group = open_lens(name).group("teenager").lookup.forms
    scan = partial(peer.most_similar, [peer.get_mean_vector(group)], topn=1_000)
    show("1,000 most associated", seconds(lambda: api.associated(embedding=name)), seconds(scan))
    listed = [row["word"] for row in api.associated(embedding=name).rows]
    show("  also in gensim's exact scan", len({*listed} & {w for w, _ in scan()}), unit="words")
    show("1,000 exclusive words, with exact p", seconds(lambda: api.exclusive(embedding=name)))
    whole = partial(api.exclusive, embedding=name, min_d=1.9)
    show("exclusive words, where too few pass to stop early", seconds(whole))


def main() -> None:
    model, folder, *sizes = [each for each in sys.argv[1:] if each != "--searches"]
    os.environ["TEENLENS_HOME"] = folder
    if "real" not in [row["name"] for row in api.models().rows]:
        api.add(model, name="real")
    for rows in map(int, sizes or ROWS):
        path, name = Path(folder) / f"{rows}.txt", f"made-{rows}"
        if not path.exists():
            write_large_file(path.with_suffix(".draft"), open_lens("real").embedding, rows)
            path.with_suffix(".draft").rename(path)
        for scan in Path(folder).glob("cache/scans/*"):
            scan.unlink()
        title = f"{rows:,} rows, {path.stat().st_size / 1e9:.2f} GB"
        print(f"\n{title:58} {'teenlens':>9} {'gensim':>10}", flush=True)
        cost = None if "--searches" in sys.argv else in_fresh_process(imported, path, name)
        opening, first_search = in_fresh_process(reopened, name)
        show("opening it again, to the first word found", opening)
        show("the first search after that", first_search)
        in_fresh_process(beside_gensim, path, name, cost)

    def exact(word: str) -> list[str]:
        return [row["word"] for row in api.neighbors([word], exact=True, embedding="real").rows]

    print()
    show(
        "recall on the real vectors alone", recall("real", query_words("real"), exact), unit="share"
    )


if __name__ == "__main__":
    main()
