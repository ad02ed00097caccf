"""Score the themes of words against a second, blind set of model labels.

    python -m benchmarks.theme_quality glove gpt2-words nepali-news

The first embedding in each language is the one that the classifier was trained with.
The labels are a test set: neither the lexicon nor the classifier may be changed to suit them.
"""

import csv
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import cohen_kappa_score

from benchmarks.theme_classifier import PROBLEM_KINDS, trained
from core.files import fingerprint
from core.study import load_study
from core.words import PAPER_LIST_LENGTH, Lens, most_associated, open_lens, themes_in
from core.words.word_forms import key_of
from core.words.word_kinds import LEXICON_LANGUAGES, NONE, lexicon

LABELS = Path(__file__).parent / "labels/words-blind.csv"
STUDY = load_study()

Label = Mapping[str, str]
# Whether a word is a social problem; None if it is unjudged.
Judge = Callable[[str], bool | None]


def labels_in(language: str) -> list[Label]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["language"] == language]


def with_labels(words: Iterable[str], labels: Iterable[Label]) -> list[tuple[str, Label]]:
    """The file holds an unfit word as its fingerprint."""
    by_key = {key_of(label["word"]): label for label in labels}
    found = ((w, by_key.get(key_of(w)) or by_key.get(f"#{fingerprint(w.lower())}")) for w in words)
    return [(word, label) for word, label in found if label]


def report(title: str, cases: list[tuple[str, Label]], judge: Judge) -> None:
    """An unjudged problem counts as missed."""
    print(title)
    clear = [case for case in cases if case[1]["arguable"] == "0"]
    for name, kept in (("all", cases), ("not arguable", clear)):
        pairs = [(judge(word), label["kind"] in PROBLEM_KINDS) for word, label in kept]
        counted, true = (sum(bool(pair[side]) for pair in pairs) for side in (0, 1))
        both, unjudged = pairs.count((True, True)), sum(said is None for said, _ in pairs)
        print(
            f"  {name}: {len(pairs)} words, {unjudged} unjudged; "
            f"precision {both}/{counted} = {both / max(counted, 1):.2f}, "
            f"recall {both}/{true} = {both / max(true, 1):.2f}"
        )


def as_shipped(language: str) -> Judge:
    themes = themes_in(STUDY, language)
    return lambda word: None if (found := themes.judge(word)).is_unjudged else found.social_problem


def without(words: Iterable[str], lens: Lens) -> Judge:
    """As if neither the lexicon nor the classifier had met these words."""
    gone = {key_of(word) for word in words}
    whole = lexicon(lens.language)
    rest = replace(whole, kinds={w: kind for w, kind in whole.kinds.items() if w not in gone})
    rest = replace(rest, classify=trained(rest, lens.embedding))
    return lambda word: None if (kind := rest.read(word).kind) is None else kind in PROBLEM_KINDS


def report_agreement(language: str, cases: list[tuple[str, Label]]) -> None:
    first = [lexicon(language).read(word).kind or NONE for word, _ in cases]
    second = [label["kind"] for _, label in cases]
    problems = ([kind in PROBLEM_KINDS for kind in each] for each in (first, second))
    print(
        f"{language}, {len(cases)} words labelled twice: "
        f"kappa {cohen_kappa_score(first, second):.2f} for the kind, "
        f"and {cohen_kappa_score(*problems):.2f} for being a social problem "
        f"({sum(kind in PROBLEM_KINDS for kind in second)} are, by the second labels)"
    )


def main(embeddings: list[str]) -> None:
    lenses = [open_lens(name) for name in embeddings]
    for language in LEXICON_LANGUAGES:
        labels, judge = labels_in(language), as_shipped(language)
        own = [lens for lens in lenses if lens.language == language]
        # Only a vocabulary can turn a fingerprint back into its word.
        known = [w for lens in own for w in lens.embedding.words(range(len(lens.embedding.unit)))]
        spelled = [label["word"] for label in labels if not label["word"].startswith("#")]
        words = {key_of(word): word for word in (*known, *spelled)}.values()
        sample, outside = (
            with_labels(words, [label for label in labels if label["set"] == name])
            for name in ("sample", "outside")
        )
        report_agreement(language, sample)
        report(f"{language}, words outside the lexicon", outside, judge)
        lists = {
            lens.name: lens.embedding.words(
                most_associated(lens, STUDY.target, PAPER_LIST_LENGTH)[0]
            )
            for lens in own
        }
        unmet = without([word for each in lists.values() for word in each], own[0])
        for name, listed in lists.items():
            cases = with_labels(listed, labels)
            report(f"{name}, the most associated words", cases, judge)
            rest = [judge(word) for word in {*listed} - {word for word, _ in cases}]
            print(f"  with no label: {len(rest)} words, of which {rest.count(True)} are counted")
            report(f"{name}, the same, kept out of the lexicon and the classifier", cases, unmet)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
