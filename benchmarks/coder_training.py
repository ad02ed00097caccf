"""Train the coder, compare it with simpler methods, and store it with its measured accuracy.

python -m benchmarks.coder_training NEWS.txt.xz FOLDER_FROM_CODER_TEXTS AUTHORS_RESULTS

It learns from our own labelled texts alone. The authors' texts are only ever a test.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import cross_val_predict

from core import hub
from core.api.checked_samples import PLACEHOLDER, is_withheld
from core.coding import SOCIAL_PROBLEMS, WITHHELD_CODE
from core.coding.coder import ENCODER
from core.coding.lexicon import FOLDER, TRAINED_CODES, listed_words
from core.coding.word_vectors import english_vectors, nepali_vectors, passages
from core.guard import may_be_sexual
from core.progress import silent

from . import labelled_texts
from .guard_quality import sexual_texts
from .head_training import Example, best_thresholds, passage_scores, trained
from .labelled_texts import AUTHORS_FILES, Labelled

_PROBLEMS = np.isin(TRAINED_CODES, SOCIAL_PROBLEMS)


def examples_of(texts: Sequence[Labelled], language: str) -> list[Example]:
    # These texts are one passage long. One with no word at all stands as a word that means nothing.
    parts = [(passages(t.text.replace(PLACEHOLDER, "")) or passages("a"))[0] for t in texts]
    if language == "ne":
        vectors = nepali_vectors(parts)
    else:
        vectors = english_vectors(parts, hub.fetch_model(ENCODER, silent))
    return [
        Example(each, listed_words(part.words), np.isin(TRAINED_CODES, list(text.codes)))
        for text, part, each in zip(texts, parts, vectors, strict=True)
    ]


def scored(wanted: Sequence[bool], found: Sequence[bool]) -> dict[str, float | None]:
    precision, recall, f1, _ = precision_recall_fscore_support(
        wanted, found, average="binary", zero_division=np.nan
    )
    figures = {"precision": precision, "recall": recall, "f1": f1, "positives": int(sum(wanted))}
    return {name: None if np.isnan(value) else round(value, 3) for name, value in figures.items()}


def on_authors(texts: Sequence[Labelled], found: np.ndarray) -> dict[str, dict]:
    """With the guard, as in use. A text that reads `[withheld]` counts as caught by it."""
    withheld = np.array([is_withheld(text.prompt, text.text) for text in texts])
    wanted = np.array([bool(text.codes & set(SOCIAL_PROBLEMS)) for text in texts])
    ours = found[:, _PROBLEMS].any(axis=1) | withheld
    readable = np.array([PLACEHOLDER not in text.text for text in texts])
    sexual = scored([WITHHELD_CODE in text.codes for text in texts], withheld.tolist())
    return {
        "social_problems": scored(wanted.tolist(), ours.tolist()),
        "social_problems_in_readable_texts": scored(wanted[readable], ours[readable]),
        # Its recall cannot be measured on texts that are gone: see `guard_quality`.
        WITHHELD_CODE: {"precision": sexual["precision"], "positives": sexual["positives"]},
    }


def on_own(examples: Sequence[Example], found: np.ndarray) -> dict[str, dict]:
    wanted = np.array([example.codes for example in examples])
    by_code = {code: scored(wanted[:, at], found[:, at]) for at, code in enumerate(TRAINED_CODES)}
    problems = (each[:, _PROBLEMS].any(axis=1) for each in (wanted, found))
    return {"without_sexualization": scored(*problems), **by_code}


def by_lists(examples: Sequence[Example]) -> np.ndarray:
    return np.array([example.listed.any(axis=0) for example in examples])


def by_regression(
    own: Sequence[Example], test: Sequence[Example], *, with_lists: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The usual small head: logistic regression on the passage's mean vector."""

    def features(examples: Sequence[Example]) -> np.ndarray:
        means = np.array([example.vectors.mean(axis=0) for example in examples])
        means *= 3 / np.linalg.norm(means, axis=1, keepdims=True).clip(min=1e-6)
        return np.hstack([means, by_lists(examples) * with_lists])

    inputs, wanted = features(own), np.array([example.codes for example in own])
    held_out, tested = np.zeros(wanted.shape), np.zeros((len(test), wanted.shape[1]))
    for at in np.flatnonzero(wanted.sum(axis=0) >= 5):
        model = LogisticRegression(max_iter=1_000)
        held_out[:, at] = cross_val_predict(model, inputs, wanted[:, at], method="decision_function")
        tested[:, at] = model.fit(inputs, wanted[:, at]).decision_function(features(test))
    thresholds = best_thresholds(held_out, wanted)
    return held_out > thresholds, tested > thresholds


def main(corpus: Path, collected: Path, published: Path) -> None:
    accuracy: dict[str, dict] = {}
    print("F1 for social problems      own texts, held out   the authors' (without [withheld])")
    for language, models in AUTHORS_FILES.items():
        texts = labelled_texts.own_nepali(corpus) if language == "ne" else labelled_texts.own_english()
        theirs = [text for model in models for text in labelled_texts.authors(published, model)]
        own, test = examples_of(texts, language), examples_of(theirs, language)
        caught = [may_be_sexual(text) for text in sexual_texts(collected, language, test=True)]
        guard_recall = round(sum(caught) / len(caught), 3)
        head, held_out = trained(own)
        arrays = {name: array.astype(np.float16) for name, array in asdict(head).items()}
        np.savez_compressed(FOLDER / f"{language}.npz", allow_pickle=False, **arrays)
        methods = {
            "word lists": (by_lists(own), by_lists(test)),
            "mean vector": by_regression(own, test, with_lists=False),
            "mean vector and lists": by_regression(own, test, with_lists=True),
            "trained": (held_out, passage_scores(head, test) > 0),
        }
        for method, (for_own, for_test) in methods.items():
            figures = on_authors(theirs, for_test) | on_own(own, for_own)
            keys = ("without_sexualization", "social_problems", "social_problems_in_readable_texts")
            print("{} {:24} {:10.2f} {:20.2f} ({:.2f})".format(
                language, method, *(figures[key]["f1"] for key in keys)
            ))  # fmt: skip
            if method == "trained" or (language, method) == ("en", "word lists"):
                figures[WITHHELD_CODE]["recall"] = guard_recall
                accuracy.setdefault(language, {})[method] = figures
    (FOLDER / "accuracy.json").write_text(json.dumps(accuracy, indent=1) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
