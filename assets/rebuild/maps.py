"""EMBEDDING...: UMAP's places for the two opening maps of `gpt2-words nepali-news glove`.

`glove` is spaCy's `en_core_web_lg`, added under that name.
"""

from core.stats.layout import umap
from core.words import MapWords, open_lens
from core.words.shipped_maps import QUESTION, SEED, SHIPPED, as_shipped


def main(*names: str) -> None:
    for name in names:
        for kind in ("nearest", "exclusive"):
            words = MapWords(open_lens(name), exclusive=kind == "exclusive")
            unit = words.unit()
            SHIPPED.write(f"{name} {kind}", as_shipped(unit, umap(unit, SEED)), *QUESTION)
