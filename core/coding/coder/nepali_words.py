"""What the Nepali network is told of each word: its `nepali-news` vector, affixes and lists."""

import re
import tomllib
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ...base import WordList, fold, silent, split_words
from ...embeddings.starters import nepali_news
from .blinding import FOLDER

AFFIX_ROWS, _AFFIX_LENGTHS = 16384, range(2, 7)
_SHORTEST_STEM, _LONGEST_STEM = 3, 30
# Keeps words apart, so that all can be folded at once, which is much quicker.
_APART = " qzq "
# Letters that sound alike, and that people who type quickly swap or leave out.
_BY_SOUND = str.maketrans("शषवणङ", "ससबनन", "्ं")
# Nepali denies with a verb's ending or its prefix. This only hints: some nouns end alike.
_DENIAL = re.compile(
    r"^(?:छैन|होइन|हैन|थिएन|थिइन|कहिल्यै|बिना|विना)"
    r"|(?:दैन|एन|ेन|इन|िन|न्न)(?:न्|न|ौं|ौ|स्|छ)?$"
    r"|^न(?:गर|भ|खा|पि|हु|लि|दि|लाग|छो|आ|पर|कुट|सक|जा|गए)"
)
_VERB_END = re.compile("(?:छ|छु|यो|ए|एं|न्)$")


@cache
def _news_vectors() -> tuple[dict[str, int], np.ndarray]:
    """Each word's row, and the unit vectors. The last is all zeros."""
    ((words, vectors),) = nepali_news.read((), silent).batches
    # Of two spellings that fold alike, the commoner comes first, and wins.
    folded = fold(_APART.join(words)).split(_APART.strip())
    rows = {word.strip(): row for row, word in reversed(list(enumerate(folded)))}
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return rows, np.vstack([unit, np.zeros(unit.shape[1])]).astype(np.float32)


def vectors_of(words: Sequence[str]) -> np.ndarray:
    """An unknown word takes that of its longest known beginning, since endings vary."""
    rows, vectors = _news_vectors()

    def row_of(word: str) -> int:
        ends = range(min(len(word), _LONGEST_STEM), _SHORTEST_STEM - 1, -1)
        return next((rows[stem] for stem in (word, *(word[:e] for e in ends)) if stem in rows), -1)

    return vectors[list(map(row_of, words))]


@cache
def _lists() -> list[WordList]:
    lists = tomllib.loads((FOLDER / "nepali-words.toml").read_text(encoding="utf-8"))
    return [WordList(split_words(entries)) for entries in lists.values()]


def hints_of(words: Sequence[str]) -> np.ndarray:
    """For each folded word: whether it is in an entry of each list, and whether it may deny."""
    hints, text = np.zeros((len(words), len(_lists()) + 1), np.float32), f" {' '.join(words)} "
    for column, entries in enumerate(_lists()):
        hints[list(entries.words_in(text)), column] = 1
    hints[:, -1] = [bool(_DENIAL.search(word)) for word in words]
    return hints


def only_names_something(words: Sequence[str]) -> bool:
    """A word or two with no verb and no listed word, such as "my home". The network saw none."""
    return len(words) <= 2 and not _VERB_END.search(words[-1]) and not hints_of(words)[:, :-1].any()


@lru_cache(50_000)
def _affix_rows(word: str) -> list[int]:
    whole = f"<{word.translate(_BY_SOUND)}>"
    affixes = [affix for size in _AFFIX_LENGTHS for affix in (whole[:size], whole[-size:])]
    return [zlib.crc32(affix.encode()) % AFFIX_ROWS for affix in affixes]


def described(words: Sequence[str]) -> dict[str, np.ndarray]:
    """The network's inputs, by name."""
    affixes = np.array(list(map(_affix_rows, words)), np.int64)
    return {"vectors": vectors_of(words), "hints": hints_of(words), "affixes": affixes}
