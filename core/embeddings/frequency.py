"""How common a word is, for tables that are not in order of frequency."""

from collections.abc import Mapping


def word_frequencies(language: str) -> Mapping[str, float]:
    """By lower-case word; empty for a language that wordfreq lacks, such as Nepali.

    This is wordfreq's plain table: its `word_frequency` scores the parts of a hyphenated word or
    a number, and so overrates them.
    """
    import wordfreq

    if language not in wordfreq.available_languages():
        return {}
    table = wordfreq.get_frequency_dict(language)
    # Entries such as "0000" stand for all numbers of that shape.
    return {word: share for word, share in table.items() if "00" not in word}
