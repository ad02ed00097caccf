import regex

from core import api
from core.people.cohorts import cohort_words
from core.story import tour
from core.study import shelf
from core.study.shelf import load_study
from core.words.lens import open_lens

SHIPPED = {"embedding": "nepali-news"}


def nepali_words_on_show():
    """Those of the shipped studies, and all that the pages show before anything is typed."""
    texts = []
    for study in map(load_study, shelf.study_names()):
        if own := study.languages.get("ne"):
            texts += [*own.all_words(), *own.all_prompts(), *own.subjects.values()]
            texts += [own.trait_prompt, *own.example_axis]
    lens = open_lens(**SHIPPED)
    results = [api.associated(**SHIPPED), tour.telling_words(lens)]
    results += [api.neighbors(lens.instrument.neighbor_word, **SHIPPED)]
    texts += [row["word"] for result in results for row in result.rows if not row["sensitive"]]
    texts += [word for only in (False, True) for word in cohort_words("nepal", exclusive=only)]
    words = (word for text in texts for word in regex.findall(r"[\p{Devanagari}\p{Cf}]+", text))
    return [word for word in dict.fromkeys(words) if regex.search(r"\p{L}", word)]
