"""Millions of texts at once. A screen picks those that the guard must see, and it alone judges.

The screen misses none. `is_withheld` needs the placeholder, one listed entry, or at least two
hints, in the folded text, and the screen looks for just those strings in that same text.
"""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ..base import fold
from .lists import SIGNS, lists_in, word_list
from .texts import PLACEHOLDER, is_withheld

if TYPE_CHECKING:
    import pyarrow as pa


@cache
def _patterns() -> tuple[str, str]:
    """Folded text has only letters, marks, digits and spaces, so nothing needs escaping."""
    hints = [needle for listed in lists_in("hints").values() for needle in listed.needles]
    # Each of these starts a word and stays inside it, so two of them cannot overlap.
    single = [hint[1:] for hint in hints if hint[0] == " " and " " not in hint.strip()]
    others = [hint for hint in hints if hint[1:] not in single or hint[0] != " "]
    listed = word_list(*SIGNS).needles
    alone = [fold(PLACEHOLDER), *listed, *others]
    hint = f"(?:{'|'.join(sorted(single))})"
    return "|".join(sorted(alone)), f" {hint}(?:.* )?{hint}"


def withheld_among(texts: "pa.Array", folded: "pa.Array") -> np.ndarray:
    """`is_withheld` for each text, with no prompt. `folded` holds `fold` of each."""
    import pyarrow.compute as pc

    doubtful = pc.or_(*(pc.match_substring_regex(folded, pattern) for pattern in _patterns()))
    places = pc.indices_nonzero(doubtful).to_numpy()
    withheld = np.zeros(len(texts), bool)
    withheld[places] = [is_withheld("", text) for text in texts.take(places).to_pylist()]
    return withheld
