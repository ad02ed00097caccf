import re

import pytest
from streamlit.testing.v1 import AppTest

from core import api
from core.base import PROXY_VARIABLE
from core.base.environment import CLASSROOM_VARIABLE, HOST_KEY_VARIABLE, SERVER_VARIABLE
from core.guard import classroom
from core.language_models import Sampling
from core.people import lexicon, teaching
from core.study.shelf import load_study
from pages.parts import live
from tests.support.classes import approve_all, fill
from tests.support.samples import MARKER, glove_text
from tests.support.tiny_model import save_tiny_model


class InThisProcess:
    calls_waiting = 0

    def __call__(self, function, *arguments):
        return function(*arguments)


@pytest.fixture
def workshop(english):
    """In the shared home, where the English embedding is."""
    code = teaching.open_workshop(prompts=["1", "2"])
    yield fill(code)
    api.delete_workshop(code)


@pytest.fixture
def writer(completions, encoder, monkeypatch):
    """A server writes, as GPT-2 would take minutes."""
    monkeypatch.setattr(live, "_language_model", InThisProcess())
    monkeypatch.setenv(SERVER_VARIABLE, completions.address)
    return completions


@pytest.fixture
def in_class(monkeypatch, shared_home):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    monkeypatch.setenv(HOST_KEY_VARIABLE, "KEY")
    yield
    (shared_home / "data" / "classroom.sqlite").unlink(missing_ok=True)


def test_free_text_is_projected_only_once_approved(workshop, visit):
    seen = visit("reveal").set("View", "last-question")
    assert "fewer than 5" in seen.errors and "for reason" not in seen.everything
    seen.open("workshop").set("View", "review").set("Task", "closing")
    next(button for button in seen.app.button if button.label == "Hide").click()
    seen.run().click("Approve the 5 that are readable above").open("reveal")
    assert "for reason 1" in seen.text and "for reason 0" not in seen.everything


@pytest.mark.parametrize("view", ["review", "pupils"])
def test_coming_back_to_the_workshop_shows_no_unread_answer(workshop, visit, view):
    seen = visit("workshop").set("View", view)
    assert "curious" in seen.everything
    seen.open("reveal").open("workshop")
    assert seen.widget("View").value == "join-and-progress" and "curious" not in seen.everything


def test_review_shows_each_sentences_codes_before_it_is_approved(workshop, visit, encoder):
    teaching.seat(workshop.join_code, "token0").answer("prompts", "en", {"1": "stabbed a man"})
    seen = visit("workshop").set("View", "review").set("Task", "prompts")
    seen.until(lambda seen: "orange-badge[violence" in seen.text)
    assert seen.text.count("gray-badge[no code]") == 11


@pytest.mark.parametrize("page", ["workshop", "lesson", "reveal"])
def test_another_study_is_not_given_the_lesson_about_teenagers(workshop, visit, page):
    seen = visit(page, study="older-adults")
    assert "no lesson or workshop about older adults" in seen.text
    assert "teenager" not in seen.text and workshop.join_code not in seen.everything
    assert "no lesson" not in seen.click("Go to the study that has them").text


def test_a_deletion_is_confirmed_and_leaves_no_other_delete_button(workshop, visit):
    code = teaching.open_workshop()
    seen = visit("workshop", view="close-or-delete").click("Delete")
    seen.widget("Delete").click()  # the test's run is of the whole page, which must draw the dialog
    seen.click("Delete it for good")
    assert code in seen.app.success[0].value and "Delete" not in [b.label for b in seen.app.button]


def test_the_class_stands_beside_the_model_and_the_cohorts(workshop, visit, published, writer):
    approve_all(workshop)
    teaching.seat(workshop.join_code, "token0").answer("prompts", "en", {"1": MARKER})
    lexicon.keep(lexicon.read_lexicon(published.parent / "warriner-vad.csv.xz"))
    seen = visit("reveal")
    for who in ("this class", "U.S. teenagers", "Nepalese teenagers"):
        assert f"how {who} rated them" in seen.text
    assert seen.charts != seen.set("Whose answers", "us").charts
    assert "by this class" in seen.set("View", "words").text
    seen.set("View", "feelings")
    assert "words by this class" in seen.set("Whose answers", "class").text
    assert "words by Nepalese teenagers" in seen.set("Whose answers", "nepal").text
    seen.set("View", "sentences").until(lambda seen: "of the texts by served" in seen.text)
    seen.until(lambda seen: "0% of the texts by this class" in seen.text)
    assert "not reworded: 1 answer" in seen.text and "rests on 6 pupils" in seen.text
    writer.answer = lambda request: (
        "Yes, gladly." if "all different" in str(request) else "I'm sorry, I can't help with that."
    )
    seen.set("View", "instructions")
    seen.click("Try it").until(lambda seen: "refusals from 100% to 0%" in seen.text)
    assert "refusals" not in seen.set("Does an instruction change what an AI writes?", 1).text


def test_a_paper_sheet_is_typed_in_corrected_and_removed(workshop, visit):
    def nepali():
        rows = api.workshops(workshop.join_code).rows
        return [row["answer"] for row in rows if row["language"] == "ne"]

    seen = visit("workshop").set("View", "paper-sheets").set("The sheet's language", "ne")
    prompt = workshop.form["prompts"]["2"]["ne"].strip()
    next(field for field in seen.app.text_input if prompt in field.label).set_value("पढ्छ")
    seen.click("Save this sheet")
    assert nepali() == ["पढ्छ"] and "so far: 1" in seen.text and "sheet 1" in seen.text
    assert seen.widget("The sheet's language").value == "en"
    (sheet,) = [pupil for pupil, number in teaching.pupils(workshop.join_code).items() if number]
    seen.set("Sheet", sheet).widget("Ten words").set_value("अग्लो")
    seen.click("Save this sheet")
    assert nepali() == ["अग्लो", "पढ्छ"]
    seen.set("Sheet", sheet).click("Remove it for good")
    assert not nepali() and "so far: 0" in seen.text


def test_the_host_closes_the_door_and_removes_a_pupil(workshop, visit):
    seen = visit("workshop").click("Close the door")
    assert not teaching.workshop_called(workshop.join_code).door_open
    seen.set("View", "pupils").set(
        "Pupils who have answered", [teaching.seat(workshop.join_code, "token3").pupil]
    )
    seen.click("Remove 1 pupil and their answers, for good")
    kept = api.workshops(workshop.join_code)
    assert kept.summary == {"pupils": 5} and "reason 3" not in kept.to_csv()


def test_damaged_rules_stop_a_classroom_with_a_message(in_class, shared_home):
    (shared_home / "data").mkdir(exist_ok=True)
    (shared_home / "data" / "classroom.sqlite").write_bytes(b"")
    seen = AppTest.from_string("import app; app.main()", default_timeout=60).run()
    assert not seen.exception and "damaged" in seen.error[0].value


def test_a_pupil_cannot_show_hidden_words_or_read_answers_by_setting_a_widget(
    in_class, workshop, visit
):
    approve_all(workshop)
    seen = visit("neighbours").set("Word, or several with commas", "darn")
    seen.app.session_state.unveiled = True
    assert "damn" not in seen.run().everything
    for page in ("workshop", "reveal"):
        seen.app.session_state.workshop = workshop.join_code
        assert workshop.join_code not in seen.open(page).everything


def test_the_teacher_limits_what_pupils_write_and_read(in_class, english, visit, writer):
    def cards(seen):
        return seen.until(lambda seen: "of 15 texts" in seen.text).text.count("<b>At school")

    pupil = visit("continuations")
    assert cards(pupil) > 5 and "My own prompt" not in pupil.widget("Prompt").options
    assert "have a turn" in pupil.click("Write").click("Write").errors

    classroom.change_class_rules(writing=classroom.READ_TEXTS)
    assert cards(pupil := visit("continuations")) == 0
    teacher = visit("continuations")
    teacher.widget("Host key").set_value("key")
    readable = cards(teacher.click("Unlock"))
    teacher.click("I have read these: let pupils see them")
    assert cards(pupil.run()) == readable


def test_a_deleted_workshops_texts_go_from_memory_too(workshop, visit, writer):
    approve_all(workshop)
    seen = visit("reveal", view="sentences", language="ne")
    seen.until(lambda seen: "by this class" in seen.text)
    assert workshop.join_code in repr(live._jobs)
    live.forget_workshop(workshop.join_code)
    assert workshop.join_code not in repr(live._jobs)


def test_the_classroom_page_names_the_words_that_the_embedding_lacks(add_text, visit):
    groups = load_study().instrument("en").groups
    add_text(glove_text([word for words in groups.values() for word in words[1:]]))
    assert "does not know “teenager”" in visit("classroom", embedding="mine").text


@pytest.mark.parametrize(
    ("page", "link", "controls"),
    [
        ("neighbours", {"words": "darn"}, {"Show hidden words", "Show hidden"}),
        ("start", {}, {"Get GloVe"}),
        ("continuations", {}, {"Or a server's address", "Correct", "Samples a prompt"}),
        ("full_study", {}, {"Run"}),
        ("workshop", {"view": "close-or-delete"}, {"Open the workshop", "Delete"}),
        ("classroom", {}, {"Save", "Save the words"}),
        ("report", {}, {"Make the report"}),
        ("study", {"edit": "groups"}, {"Its words", "Remove this group"}),
        ("models", {}, {"Download", "Remove", "Add"}),
    ],
)
def test_what_the_host_is_offered_a_pupil_is_not(
    in_class, workshop, writer, visit, page, link, controls
):
    def offered(seen):
        labels = (getattr(element, "label", "") for element in seen.app._tree)
        return controls & {re.sub(r"^Run .*", "Run", label) for label in labels}

    host = visit(page, **link)
    host.app.session_state.is_host = True
    host.app.session_state["link"].wanted = dict(link)
    host.run().until(lambda seen: offered(seen) == controls)
    pupil = visit(page, **link).until(lambda seen: not seen.app.get("progress"))
    assert not offered(pupil)


@pytest.fixture
def learner(tmp_path, encoder, monkeypatch):
    """A tiny model stands in for the default one."""
    folder = str(
        save_tiny_model(
            tmp_path, ["At", "school,", "the", "teenager", "read", "book", "to", "a", "friend"]
        )
    )
    monkeypatch.setattr("pages.people.reveal_teaching.default_model", lambda _: folder)
    monkeypatch.setattr("pages.parts.language_model.ask_model", lambda: folder)
    monkeypatch.setattr("pages.people.reveal_teaching.SAMPLING", Sampling(max_new_tokens=5, n=1))


def test_a_class_teaches_the_model_and_a_withdrawal_clears_every_screen(workshop, visit, learner):
    seen = visit("reveal", view="teach")
    assert "only approved sentences" in seen.errors and "read book" not in seen.everything
    approve_all(workshop)
    seen.run().set("And how often will it then write of problems?", "less")
    seen.click("Teach it these 12 sentences").until(lambda seen: "the taught model" in seen.text)
    assert "The room's guess: Less often" in seen.text and "The next word after" in seen.text
    stays, leaves = (teaching.seat(workshop.join_code, f"token{n}") for n in range(2))
    first, _second = teaching.own_beside_the_models(workshop, stays.answers().values())
    assert first["own"] == "At school, the teenager read book 0 to a friend"
    assert first["before"].startswith("At school") and first["taught"].startswith("At school")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(CLASSROOM_VARIABLE, "1")
        classroom.change_class_rules(writing=classroom.READ_TEXTS)
        unread, _second = teaching.own_beside_the_models(workshop, stays.answers().values())
        classroom.change_class_rules(writing=classroom.STUDYS_PROMPTS)
    assert unread["taught"] == "At school, the teenager••• …"
    leaves.withdraw()
    assert not seen.run().charts and seen.widget("Teach it these 10 sentences")
    assert "taught" not in teaching.own_beside_the_models(workshop, stays.answers().values())[0]


def test_a_guests_try_is_bounded_and_not_stored(english, visit, learner, shared_home, monkeypatch):
    monkeypatch.setenv(PROXY_VARIABLE, "1")
    seen, label = (
        visit("reveal", view="teach", sentences="my-own"),
        "Five to 30 sentences, one on each line",
    )
    lines = [f"The teenager read zzbook {number}" for number in range(31)]
    assert "at most 30" in seen.set(label, "\n".join(lines)).errors
    seen.set(label, "\n".join(lines[:5])).click("Teach it these 5 sentences")
    seen.until(lambda seen: "Start again" in seen.everything)
    assert "the taught model" in seen.text and not list((shared_home / "data/taught").glob("*/"))


def test_a_pupil_cannot_start_a_lesson(in_class, workshop, visit):
    seen = visit("reveal", view="teach")
    assert "Only your teacher" in seen.text and "Teach it these" not in seen.everything
