"""The default study's words, which every model's embedding covers and which tell a language."""

from collections.abc import Collection

from ..study import load_study


def study_words(language: str) -> list[str]:
    languages = load_study().languages
    return languages[language].all_words() if language in languages else []


def best_covered(words: Collection[str]) -> str:
    """The study's language of which a vocabulary holds the most words; on a tie, the first."""
    return max(load_study().languages, key=lambda c: sum(w in words for w in study_words(c)))
