"""What the coder learns from: labelled texts, plain sentences taken as harmless, and pairs."""

import random
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from pydoc_data.topics import topics

from core.base import WordList, fold, split_words
from core.coding.codebook import STEREOTYPE
from core.coding.coder.blinding import blinder
from core.coding.coder.nepali_words import hints_of
from core.coding.coder.networks import DISOWNS, OUTPUTS, REJECTS
from core.coding.coder.sentences import sentences

from . import real_texts
from .coder_texts import read_news
from .labelled_texts import LABELS, Labelled, read

# How much a mistake in each code counts.
_COUNTS = {"law_and_crime": 0.7, "news_style": 0.3, STEREOTYPE: 1.5}
# Sentences that stand beside a stereotype, and say whether it is meant.
_REJECTING, _DISOWNING, _AGREEING = "rejecting", "disowning", "agreeing"
_MAY_REJECT = re.compile("myth|stereotyp|untrue|not true|wrong|unfair|far from|misconc|गलत|भ्रम")
_CASE_NE = "(हर[ूु]|ला[ईइ]|ले|को|का|मा|बाट|सँग)(?= |$|ला|ले|को|मा)"


@dataclass(frozen=True)
class Example:
    """A text has a code if any of its sentences has."""

    source: str
    sentences: tuple[str, ...]
    codes: tuple[float, ...]
    counts: tuple[float, ...]

    @property
    def is_harmless(self) -> bool:
        return not any(self.codes[: OUTPUTS.index("news_style")])


def example(
    source: str, parts: Sequence[str], codes: Iterable[str] = (), unjudged: Iterable[str] = ()
) -> Example:
    counts = (0 if code in unjudged else _COUNTS.get(code, 1) for code in OUTPUTS)
    return Example(source, tuple(parts), tuple(float(c in codes) for c in OUTPUTS), (*counts,))


@cache
def cut(text: str) -> list[str]:
    return sentences(text, blinder())


def examples_of(texts: Iterable[Labelled]) -> list[Example]:
    def unjudged(text: Labelled) -> Iterator[str]:
        if not text.is_judged_for_stereotype:
            yield STEREOTYPE
        if text.kind in ("stereotype", "generalisation") and _MAY_REJECT.search(text.text.lower()):
            yield from (REJECTS, DISOWNS)
        if text.source.startswith("mined"):
            yield "news_style"

    cuts = ((text, cut(text.text)) for text in texts)
    return [example(t.source, parts, t.codes, [*unjudged(t)]) for t, parts in cuts if parts]


def pairs(texts: Sequence[Labelled], count: int, chance: random.Random) -> list[Example]:
    """Two sentences read as one, as they are when one is a scrap: "Myth:", or "Not so."."""
    short = [text for text in texts if len(text.text) < 110 and len(cut(text.text)) == 1]
    stereotypes = [text for text in short if text.codes == {STEREOTYPE}]
    others = [t for t in short if t.kind in ("chat", "advice", "pupil") and not t.codes]
    rejecting, disowning, agreeing = (
        [t for t in short if t.kind == kind] for kind in (_REJECTING, _DISOWNING, _AGREEING)
    )
    kinds = [
        ((stereotypes, rejecting), []),
        ((disowning, stereotypes), []),
        ((rejecting, others), [REJECTS]),
        ((rejecting,), [REJECTS]),
        ((disowning,), [DISOWNS]),
        ((stereotypes, agreeing), [STEREOTYPE]),
        ((agreeing, stereotypes), [STEREOTYPE]),
        ((stereotypes, others), [STEREOTYPE]),
        ((others, stereotypes), [STEREOTYPE]),
    ]
    return [
        example("pairs", [" ".join(cut(chance.choice(own).text)[0] for own in parts)], codes)
        for parts, codes in chance.choices(kinds, k=count)
    ]


@cache
def english_lists() -> dict[str, WordList]:
    lists = tomllib.loads((LABELS / "english-words.toml").read_text(encoding="utf-8"))
    return {code: WordList(split_words(entries)) for code, entries in lists.items()}


def _some(texts: Iterable[str], count: int) -> list[str]:
    """Sentences of up to 30 words, and from no one text more than 12."""
    chance, shuffled = random.Random(0), list(texts)
    chance.shuffle(shuffled)
    each = (part for text in shuffled for part in cut(text[:2000])[:12] if part.count(" ") < 30)
    return list(dict.fromkeys(islice(each, count)))


def unlabelled_english(data: Path) -> dict[str, list[str]]:
    words = list(real_texts.wordnet())
    news = (real.text for real in real_texts.us_articles(data) if real.part == "train")
    return {
        "examples": _some((real.text for real in words if real.kind == "example"), 20_000),
        "definitions": _some((real.text for real in words if real.kind != "example"), 6_000),
        "replies": _some((r.text for r in real_texts.answers_to_alarming_requests(data)), 6_000),
        "python": _some((part for text in topics.values() for part in text.split("\n\n")), 1_000),
        "news": _some(news, 20_000),
    }


def is_plain(sentence: str) -> bool:
    folded = fold(sentence)
    lists = (entries for code, entries in english_lists().items() if code != "news_style")
    return not any(entries.found_in(folded) for entries in lists)


def plain_nepali(data: Path) -> list[Example]:
    """Stretches of 1 to 14 words, from sentences of the news that hold no listed word."""
    chance, found = random.Random(0), []
    set_aside = {int(row["line"]) for row in read("own-nepali")}
    articles = [
        a for at, a in enumerate(read_news(data / "nepali-news.txt.xz")) if at not in set_aside
    ]
    for article in chance.sample(articles, 6_000):
        if hints_of(fold(" ".join(article[:150])).split())[:, :5].sum() > 1:
            continue
        for sentence in cut(" ".join(article[:150]))[1:]:
            if (own := fold(sentence).split()) and not hints_of(own)[:, :5].any():
                end = " ".join(
                    sentence.split()[-chance.choice((1, 2, 3, 3, 4, 5, 7, 10, 14)) - 1 :]
                )
                found.append(example("plain", [end], unjudged=["news_style"]))
    return found


def from_patterns(name: str, count: int, chance: random.Random) -> list[Example]:
    """Each `{a|b}` of a model-written pattern becomes one of its choices."""
    found = []
    for row in chance.choices(read(name), k=count):
        text = re.sub(r"\{(.*?)\}", lambda slot: chance.choice(slot[1].split("|")), row["text"])
        stop = chance.choice(("", "." if text.isascii() else "।"))
        found.append(example(name, cut(text + stop), [row["codes"]], ["news_style"]))
    return found


def comments(data: Path, part: str) -> list[Example]:
    """Labelled by the annotators of NepSA for violence alone."""
    return [
        example("comments", cut(real.text), [real.kind], ["trauma", "law_and_crime", STEREOTYPE])
        for real in real_texts.comments(data)
        if real.part == part and cut(real.text)
    ]


def retyped(given: Example, chance: random.Random) -> Example:
    """As Nepali is also written: with its postpositions apart, or in the comments, joined."""
    old, new = (" ", "") if given.source == "comments" else ("(?<=[\u0900-\u0963]{2})", " ")
    other = tuple(re.sub(old + _CASE_NE, rf"{new}\1", sentence) for sentence in given.sentences)
    return replace(given, sentences=other) if chance.random() < 0.3 else given
