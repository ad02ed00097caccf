import pickle
import re

import pytest
from babel.messages import pofile

from core import api, guard
from core.base import i18n
from core.base.environment import CLASSROOM_VARIABLE
from core.base.i18n import _, joined, say, speaking, translated
from core.coding.codebook import CODES
from core.display.names import display_name
from core.study import shelf
from core.study.shelf import load_study
from tests.support.messages import all_untranslatable, untranslatable, written_messages


def catalogue(name):
    with (i18n.FOLDER / "ne" / f"{name}.po").open("rb") as file:
        return {message.id: message.string for message in pofile.read_po(file) if message.id}


def test_the_catalogue_has_every_message_and_no_other():
    assert set(catalogue("interface")) == set(written_messages())


def test_a_translation_has_the_placeholders_and_code_of_its_message():
    def fixed(text):
        return set(re.findall(r"\{[^}]*\}|%\(\w+\)s|`[^`]+`", text))

    for message, translation in catalogue("interface").items():
        assert translation and fixed(translation) == fixed(message), message


def test_the_names_of_the_shipped_studies_are_translated():
    names = {*CODES}
    for study in map(load_study, shelf.study_names()):
        for own in study.languages.values():
            names |= {study.people, *own.groups, *own.themes, *own.prompts}
            names |= {code.name for code in own.codes}
            names |= {own.groups_caveat, own.traits_caveat} - {""}
    with speaking("ne"):
        assert not [name for name in names if _(display_name(name)) == display_name(name)]


def test_a_classrooms_veil_leaves_every_translation_whole(monkeypatch, home):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    assert not [text for text in catalogue("interface").values() if guard.masked(text) != text]


def test_a_message_is_english_until_it_is_shown_also_after_crossing_a_process():
    message = joined([say("Removed {name}.", name="{x}"), "school"]) + say("Table")
    copy = pickle.loads(pickle.dumps(message))
    assert copy == translated(copy) == "Removed {x}. schoolTable"
    with speaking("ne"):
        assert translated(copy) == "{x} हटाइयो। schoolतालिका"


def test_one_cached_result_serves_readers_of_both_languages():
    result = api.social_problems(embedding="nepali-news")
    with speaking("ne"):
        assert set(re.findall("[A-Za-z]+", translated(result.finding))) == {"nepali", "news"}
    assert "are about social problems" in translated(result.finding)


def test_an_error_can_be_translated_too():
    with pytest.raises(api.InputError, match="does not know") as raised:
        api.neighbors("qzxqzx", embedding="nepali-news")
    with speaking("ne"):
        assert "चिन्दैन" in translated(raised.value.args[0])


def test_no_sentence_is_written_where_the_catalogue_cannot_reach_it():
    assert all_untranslatable() == []


@pytest.mark.parametrize(
    "line",
    [
        'raise InputError(f"There is no word {word}.")',
        'say(f"It knows no {word}")',
        'notes.append("A row was dropped.")',
        'progress("Counting pairs", 0)',
        'say("One" + " more was dropped")',
    ],
)
def test_such_a_sentence_would_be_found(line):
    assert untranslatable(line) and not untranslatable(f"{line}  # data")


def test_placeholders_have_names_and_not_numbers():
    assert not [text for text in written_messages() if re.search(r"\{\w*\d[:}]|\{[:}]", text)]


def test_no_message_on_a_page_names_a_flag(monkeypatch):
    monkeypatch.setattr(i18n, "_ask_reader", lambda: "en")
    for language in i18n.LANGUAGES:
        with speaking(language):
            shown = [
                translated(say(text)) for text in written_messages() if "{command}" not in text
            ]
        assert not [text for text in shown if re.search(r"(?<![\w-])--[a-z]", text)]
    message = say("Name one (--column): {names}.", names="a (--b)")
    assert translated(message) == "Name one: a (--b)."
    monkeypatch.setattr(i18n, "_ask_reader", None)
    assert translated(message) == "Name one (--column): a (--b)."


def test_a_message_that_was_kept_unfilled_takes_its_values_when_it_is_shown():
    kept = say("Removed {name}.")
    assert _(kept, name="x") == "Removed x."
    with speaking("ne"):
        assert _(kept, name="x") == "x हटाइयो।"
