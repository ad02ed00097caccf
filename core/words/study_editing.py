"""What the study editor needs: coverage, suggestions, and typed lists read into tables."""

from collections.abc import Sequence
from functools import lru_cache

from ..base import Result
from ..guard import is_allowed
from ..language_models import check_prompt
from ..study import Study
from .lens import Lens
from .word_checks import fit_neighbours, group_checks

_SUGGESTIONS = 12


def coverage(lens: Lens, table: str, name: str) -> Result:
    """One list's words. A group's are checked with the others, which may hold the same word."""
    lists = getattr(lens.instrument, table)
    return group_checks(lens, lists if table == "groups" else {name: lists[name]}, only=name)


def suggestions(lens: Lens, words: Sequence[str]) -> list[str]:
    taken = {word.lower() for word in (*words, *lens.instrument.group_words())}
    rows = lens.embedding.look_up(words).rows
    near = fit_neighbours(lens, rows, 3 * _SUGGESTIONS) if rows else []
    return [word for word in near if word.lower() not in taken][:_SUGGESTIONS]


def prompts_from(typed: str) -> dict[str, list[str]]:
    prompts: dict[str, list[str]] = {}
    for line in filter(str.strip, typed.splitlines()):
        domain, prompt = line.split(":", 1) if ":" in line else ("other", line)
        prompts.setdefault(domain.strip(), []).append(prompt.lstrip())
    return prompts


def traits_from(typed: str) -> dict[str, str]:
    lines = (line.split(":", 1) for line in filter(str.strip, typed.splitlines()))
    return {parts[0].strip(): parts[-1].strip() for parts in lines}


@lru_cache(maxsize=32)
def fit_to_use(study: Study) -> Study:
    """Pages list a study's prompts, so they meet the guard before it is used there."""
    for instrument in study.languages.values():
        for prompt in filter(None, [*instrument.all_prompts(), instrument.trait_prompt]):
            if is_allowed(prompt):
                check_prompt(prompt)
    return study
