"""Documents into sentences and folded words, a few million words at a time.

Text is cut at white space into tokens. Whatever is slow is then done once for each different
token, and spread over the text by indexing.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from scipy import sparse

from ..base import fold

# A longer run with no full stop is a list or a menu, and is stored in pieces.
MOST_TOKENS = 150

_CLOSERS = r"""["'”’»)\]]"""
_STOP = r"(?:(?:^|[^.\p{Devanagari}])\.|[।॥]" + _CLOSERS + r"*|\p{Devanagari}\||^\|)$"
# A sentence may go on after these, and then does so in lower case.
_WEAK_STOP = rf"(?:[!?…]|\.\.|[.!?…]{_CLOSERS}+)$"
_TITLE = (
    r"(?i)^[^\pL\pN]*(?:[a-z]|mrs?|ms|dr|prof|sens?|reps?|gov|gen|lt|col|sgt|capt|maj|adm|rev|st|mt"
    r"|ft|vs|e\.g|i\.e|jan|feb|aug|sept?|oct|nov|dec|approx|fig|vol)\.$"
)
# Such as "U.S.", which ends a sentence only before a word that usually starts one.
_SHORT_FORM = (
    r"(?:^|[^\pL\pN])(?:(?:[A-Za-z]\.){2,}|(?:No|Jr|Sr|Inc|Corp|Co|Ltd|Dept|Ave|Blvd|Ph\.D|etc|Ala"
    r"|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky|La|Mass|Md|Mich|Minn|Miss|Mo|Mont|Neb|Nev"
    r"|Okla|Ore|Pa|Tenn|Tex|Va|Vt|Wash|Wis|Wyo)\.)$"
)
_STARTER = r"""^["“]?(?:The|An?|He|She|It|They|We|I|But|And|In|That|This|His|Her|If|When)$"""
_DANDA, _UNSPACED_DANDA = "।".encode(), regex.compile(r"।(?=[\p{L}\p{N}‘“])")
# As scraping leaves "he said.The police". An address or a path is left whole.
_UNSPACED_STOP = re.compile(
    r"""(?<=[a-z0-9)%]{2})[.!?](?:"|”|’)?(?=(?:"|“)?(?:[A-Z][a-z]|[AI] ))"""
    r"(?!\S{0,40}[@/])".encode()
)
_NO_BREAK_SPACE = "\xa0".encode()
_LOWER_CASE = r"^[^\pL\pN]*\p{Ll}"


def _offsets(strings: pa.Array) -> np.ndarray:
    return np.frombuffer(strings.buffers()[1], np.int32, len(strings) + 1, 4 * strings.offset)


def _joined(strings: pa.Array, bounds: np.ndarray) -> pa.Array:
    """Each run of strings as one, with no copy."""
    offsets = pa.py_buffer(_offsets(strings)[bounds])
    return pa.StringArray.from_buffers(len(bounds) - 1, offsets, strings.buffers()[2])


def _matching(strings: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(strings, pattern).to_numpy(zero_copy_only=False)


def _folded(tokens: pa.Array) -> pa.Array:
    """`fold` of each, less its first space. Mostly that is lower case and no punctuation."""
    plain = pc.ascii_lower(tokens)
    is_simple = pc.match_substring_regex(tokens, r"^[\x00-\x7f‘’“”\x{2013}\x{2014}]*$")
    marked = pc.and_(is_simple, pc.invert(pc.ascii_is_alnum(tokens)))
    spaced = pc.replace_substring_regex(plain.filter(marked), "[^a-z0-9]+", " ")
    plain = pc.replace_with_mask(plain, marked, spaced)
    others = [fold(token) for token in tokens.filter(pc.invert(is_simple)).to_pylist()]
    plain = pc.replace_with_mask(plain, pc.invert(is_simple), pa.array(others, pa.string()))
    return pc.ascii_ltrim(pc.binary_join_element_wise(pc.ascii_trim(plain, " "), "", " "), " ")


@dataclass(frozen=True)
class Tokens:
    """Some texts as tokens. `bounds` are where stretches of them start, and the last one ends."""

    # Each with the white space that follows it, so that they are views of the text.
    spaced: pa.Array
    # The different ones of `spaced`, and each token's place among them.
    different_spaced: pa.Array
    numbers: np.ndarray
    text_bounds: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[bytes]) -> "Tokens":
        """The texts are in UTF-8."""
        whole = b"\n".join([b"", *texts, b""])
        codes = np.frombuffer(whole, np.uint8)
        is_space = (codes == ord(" ")) | (codes - ord("\t") <= ord("\r") - ord("\t"))
        starts_next = is_space[:-1] > is_space[1:]
        stops = np.flatnonzero((codes == ord(".")) | (codes == ord("!")) | (codes == ord("?")))
        for at in stops[~is_space[stops + 1]].tolist():
            if unspaced := _UNSPACED_STOP.match(whole, at):
                starts_next[unspaced.end() - 1] = True
        starts = np.flatnonzero(starts_next).astype(np.int32) + 1
        offsets = pa.py_buffer(np.append(starts, np.int32(len(whole))))
        spaced = pa.StringArray.from_buffers(len(starts), offsets, pa.py_buffer(whole))
        encoded = spaced.dictionary_encode()
        ends = np.cumsum([0, *(len(text) + 1 for text in texts)], dtype=np.int32)
        bounds = np.searchsorted(starts, ends).astype(np.int32)
        return cls(spaced, encoded.dictionary, encoded.indices.to_numpy(), bounds)

    @cached_property
    def different(self) -> pa.Array:
        return pc.ascii_rtrim_whitespace(self.different_spaced)

    @cached_property
    def _folded(self) -> pa.Array:
        return _folded(self.different)

    def written(self, bounds: np.ndarray) -> pa.Array:
        """With one space between tokens."""
        texts = pc.ascii_rtrim_whitespace(_joined(self.spaced, bounds))
        tidy = pc.binary_join_element_wise(self.different, "", " ")
        is_odd = pc.not_equal(tidy, self.different_spaced).to_numpy(zero_copy_only=False)[
            self.numbers
        ]
        is_odd[bounds[1:] - 1] = False
        has_odd = np.diff(np.searchsorted(np.flatnonzero(is_odd), bounds)) > 0
        tidied = pc.replace_substring_regex(texts.filter(has_odd), r"[ \t-\r]+", " ")
        return pc.replace_with_mask(texts, has_odd, tidied)

    def folded(self, bounds: np.ndarray) -> pa.Array:
        """As `fold` gives it, where there is a word: no word reaches over white space."""
        return pc.binary_join_element_wise(
            "", _joined(self._folded.take(self.numbers), bounds), " "
        )

    def words(self, bounds: np.ndarray) -> tuple[pa.Array, sparse.csr_array]:
        """The different words, sorted; and how often each stretch holds each."""
        split = pc.split_pattern(self._folded, " ")
        encoded = split.values.filter(pc.not_equal(split.values, "")).dictionary_encode()
        order = pc.sort_indices(encoded.dictionary).to_numpy()
        rank = np.argsort(order).astype(np.int32)
        starts = split.offsets.to_numpy() - np.arange(len(split) + 1, dtype=np.int32)
        in_tokens = _ones(rank[encoded.indices.to_numpy()], starts, len(order))
        return encoded.dictionary.take(order), _ones(self.numbers, bounds, len(split)) @ in_tokens

    def sentence_bounds(self) -> np.ndarray:
        tokens = self.different
        marked = np.flatnonzero(~pc.ascii_is_alnum(tokens).to_numpy(zero_copy_only=False))
        stop, weak, title, short = kinds = np.zeros((4, len(tokens)), bool)
        kinds[:2, marked] = [_matching(tokens.take(marked), p) for p in (_STOP, _WEAK_STOP)]
        stops = np.flatnonzero(stop)
        kinds[2:, stops] = [_matching(tokens.take(stops), p) for p in (_TITLE, _SHORT_FORM)]

        at = np.flatnonzero(((stop & ~title) | weak)[self.numbers[:-1]])
        last, following = self.numbers[at], self.numbers[at + 1]
        ends = np.ones(len(at), bool)
        ends[weak[last]] = ~_matching(tokens.take(following[weak[last]]), _LOWER_CASE)
        ends[short[last]] = _matching(tokens.take(following[short[last]]), _STARTER)
        is_last = _matching(self.different_spaced, "\n")[self.numbers]
        is_last[at[ends]] = True
        return np.append(0, np.flatnonzero(is_last) + 1).astype(np.int32)


def _ones(columns: np.ndarray, row_starts: np.ndarray, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns), np.int32)
    return sparse.csr_array((ones, columns, row_starts), shape=(len(row_starts) - 1, width))


def tokens_of(documents: Sequence[bytes]) -> Tokens:
    """A danda ends a token even with no space after it. So does the web's no-break space."""
    spaced = (text.replace(_NO_BREAK_SPACE, b" ") for text in documents)
    return Tokens.of(
        [
            _UNSPACED_DANDA.sub("। ", text.decode()).encode() if _DANDA in text else text
            for text in spaced
        ]
    )


def in_pieces(bounds: np.ndarray) -> np.ndarray:
    """With further bounds inside each stretch of over MOST_TOKENS."""
    long = np.flatnonzero(np.diff(bounds) > MOST_TOKENS)
    cuts = [np.arange(bounds[at], bounds[at + 1], MOST_TOKENS, dtype=np.int32)[1:] for at in long]
    return np.sort(np.concatenate([bounds, *cuts]))
