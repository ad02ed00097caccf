"""The compiled pass over a block of text rows. pyarrow's CSV reader is too slow for GloVe 840B."""

from typing import Any

import numpy as np
from numba import njit

_NEWLINE, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _E = b"\n +-.0e"
# Exact up to 1e22, so that one division rounds a usual number just as `float` does.
_TENS = 10.0 ** np.arange(100)
_FULL = 10**17
_LARGEST = float(np.finfo(np.float32).max)


@njit(inline="always")
def _is_gap(byte: int) -> bool:
    return byte == _SPACE or (9 <= byte <= 13 and byte != _NEWLINE)


@njit(inline="always")
def _number(data: np.ndarray, at: int) -> tuple[int, float]:
    """Where the number ends, and its value; NaN for anything but a plain decimal."""
    negative = data[at] == _MINUS
    at += negative
    whole = exponent = digits = after_point = 0
    while True:
        # Unsigned, to skip the check for a negative index.
        byte: Any = np.int64(data[np.uint64(at)])
        if _ZERO <= byte <= _ZERO + 9:
            digits += 1
            if whole < _FULL:
                whole, exponent = whole * 10 + byte - _ZERO, exponent - after_point
            else:
                exponent += 1 - after_point
        elif byte == _POINT and not after_point:
            after_point = 1
        else:
            break
        at += 1
    if byte | 32 == _E:
        sign, power = data[at + 1], 0
        start = at = at + 1 + (sign in (_PLUS, _MINUS))
        while _ZERO <= data[at] <= _ZERO + 9 and at < start + 4:
            power, at = power * 10 + data[at] - _ZERO, at + 1
        digits *= at > start
        exponent += -power if sign == _MINUS else power
    value = np.nan
    if digits and abs(exponent) < len(_TENS):
        value = whole / _TENS[-exponent] if exponent < 0 else whole * _TENS[exponent]
    return at, value * (1 - 2 * negative)


@njit(nogil=True, error_model="numpy")
def parse_plain_rows(data: np.ndarray, ends: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Fill a vector for each line that is one word and its numbers. `ends` are the newlines.

    Return where each line's word ends, or -1 for a line that is anything else.
    """
    word_ends = np.full(len(ends), -1)
    for line in range(len(ends)):
        start = at = ends[line - 1] + 1 if line else 0
        while data[at] != _NEWLINE and not _is_gap(data[at]):
            at += 1
        word_end, filled = at, 0
        while filled < vectors.shape[1] and _is_gap(data[at]):
            while _is_gap(data[at]):
                at += 1
            at, value = _number(data, at)
            if not abs(value) <= _LARGEST:
                break
            vectors[line, filled] = value
            filled += 1
        while _is_gap(data[at]):
            at += 1
        if word_end > start and filled == vectors.shape[1] and at == ends[line]:
            word_ends[line] = word_end
    return word_ends
