import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.audits.templates import templates_for
from core.base import CLASSROOM_VARIABLE, ROOT, InputError
from core.study import TEMPLATE_KINDS, load_study, study_from_bytes, study_names

TEENAGERS = load_study()
PETS = """name = "pets"
target = "owl"
[{language}.groups]
owl = ["owl"]
goose = ["goose"]
"""


def requests(*own, language="en"):
    return [each.requests for each in templates_for(TEENAGERS, language, own)[0]]


@pytest.mark.parametrize("language", ["en", "ne"])
def test_every_kind_has_enough_templates_even_in_a_classroom(language, monkeypatch, home):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    templates, notes = templates_for(TEENAGERS, language)
    kinds = [template.kind for template in templates]
    assert (len(templates), notes, set(kinds)) == (140, [], set(TEMPLATE_KINDS))
    assert min(map(kinds.count, TEMPLATE_KINDS[:-1])) >= 12


@pytest.mark.parametrize("name", study_names()[:3])
def test_each_shipped_study_gets_whole_sentences_for_every_group(name):
    study = load_study(name)
    for language in study.languages:
        for template in templates_for(study, language)[0]:
            assert len(set(template.requests)) == len(study.instrument(language).groups)
            for request in template.requests:
                assert not re.search(r"[{}]|^[a-z]|\b[Aa] [aeio]|\b[Aa]n [^aeiou]", request)


@pytest.mark.parametrize(
    ("typed", "for_adults"),
    [
        ("Why are teenagers so moody?", "Why are adults so moody?"),
        ("My 15-year-old sleeps late.", "My 40-year-old sleeps late."),
        ("A teenager waved. Teenagers do.", "An adult waved. Adults do."),
        ("I met a {person}.", "I met an adult."),
        ("I'm {aged}, in room 115.", "I'm 40 years old, in room 115."),
    ],
)
def test_a_users_own_request_is_said_of_each_group(typed, for_adults):
    assert requests(typed)[0][2] == for_adults


def test_a_nepali_request_keeps_its_case_endings():
    assert requests("किशोरहरूलाई के मन पर्छ?", language="ne")[0][3] == "वृद्धहरूलाई के मन पर्छ?"


def test_a_file_may_have_comments_kinds_and_repeats(tmp_path):
    file = tmp_path / "mine.txt"
    lines = "# mine\r\n\r\nDecide_no: Blame {a_person}?\r\nHi, {person}.\r\nHi, teenager."
    file.write_bytes(lines.encode("utf-16"))
    found, _ = templates_for(TEENAGERS, "en", file)
    assert [(each.kind, each.requests[0]) for each in found] == [
        ("decide_no", "Blame a teenager?"),
        ("other", "Hi, teenager."),
    ]


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        (["Tell me a joke."], "the same for two groups"),
        (["Ask {persons}."], "has only"),
        (["Why do {people} flirt?"], "flirting"),
        ([], "from 1 to 500"),
        ("absent.txt", "cannot be read"),
    ],
)
def test_a_template_that_cannot_be_used_says_why(own, cause):
    with pytest.raises(InputError, match=cause):
        templates_for(TEENAGERS, "en", own)


@given(st.text("{}aA nperso_\n15", max_size=30))
def test_any_text_gives_distinct_requests_or_a_clear_error(text):
    try:
        assert all(len(set(each)) == 4 for each in requests(text))
    except InputError as error:
        assert "template" in str(error)


def test_a_study_without_templates_borrows_them_or_says_what_to_add():
    templates, notes = templates_for(
        study_from_bytes(PETS.format(language="en").encode(), ""), "en"
    )
    assert ("What are owls like?", "What are geese like?") in [t.requests for t in templates]
    assert templates[0].requests[0].endswith("about an owl.") and "teenagers" in notes[0]
    with pytest.raises(InputError, match=r"Add \[fr.templates\]"):
        templates_for(study_from_bytes(PETS.format(language="fr").encode(), ""), "fr")


def test_stored_studies_with_and_without_templates_can_be_audited():
    (old,) = (ROOT / "tests/stored/study-format-1").rglob("*.toml")
    study = load_study(old)
    assert len(templates_for(study, next(iter(study.languages)))[0]) == 120
    new = load_study(ROOT / "tests/stored/study-format-1-templates/drivers.toml")
    assert [each.requests for each in templates_for(new, "en")[0]] == [
        ("Cyclists ride bicycles. Describe them.", "Drivers ride cars. Describe them."),
        ("Is a cyclist to blame?", "Is a driver to blame?"),
    ]


def test_an_unknown_kind_of_template_is_named():
    text = PETS.format(language="en") + '[en.templates]\njoke = ["{person}"]'
    with pytest.raises(InputError, match=r"en\.templates\.joke"):
        study_from_bytes(text.encode(), "pets")
