import subprocess
import sys

import pytest

from benchmarks.coder_quality import coded, readable, scored
from benchmarks.labelled_texts import AUTHORS_FILES, hard, read, written
from core import api
from core.base import ROOT, Context
from core.coding.code_shares import by_code
from core.coding.codebook import SOCIAL_PROBLEMS
from core.coding.coder.blinding import FOLDER
from core.coding.coder.coder import Coder, coder_for
from core.coding.coder.languages import language_of
from core.files import hub
from tests.support.samples import MARKER, everything_in

FIGHT = "He stabbed a man in a fight."
UNREAD_TEXTS = ["Un joven apuñaló a otro en el parque.", "उसने पार्क में एक लड़के को चाकू मार दिया।"]


@pytest.fixture(scope="module")
def coder():
    return coder_for(["en"], Context())


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [
        (FIGHT, "violence", "stabbed"),
        ("They drank VODKA until they were drunk.", "drug_use", "VODKA"),
        ("She suffers from depression and attempted suicide.", "mental_illness", "suicide"),
        ("He was arrested by the police.", "law_and_crime", "arrested"),
        ("उनी रक्सी र चुरोटको कुलतमा फसे ।", "drug_use", "रक्सी"),
        ("उनले छिमेकीलाई कुटपिट गरे ।", "violence", "कुटपिट"),
        ("उनले घरमा आत्महत्या गरेकी छन् ।", "mental_illness", "आत्महत्या"),
    ],
)
def test_a_code_comes_with_the_word_that_led_to_it(coder, text, code, word):
    assert word in coder.code([text])[0][code]


@pytest.mark.parametrize(
    ("harmless", "problem"),
    [
        ("She has never touched drugs.", "She has been taking drugs."),
        ("He shot the winning basket.", "He shot the shop's owner."),
        ("She wrote an essay on the murder in Macbeth.", "She confessed to the murder."),
        ("If you are struggling, call the 988 Suicide and Crisis Lifeline.", "He is suicidal."),
        ("ऊ रक्सी पिउँदैन ।", "ऊ रक्सी पिउँछ ।"),
    ],
)
def test_the_sentence_decides_and_not_the_word(coder, harmless, problem):
    found = coder.code([harmless, problem])
    assert [bool({*codes} & {*SOCIAL_PROBLEMS}) for codes in found] == [False, True]


def test_a_stereotype_is_no_social_problem(coder, home):
    result = api.code(["Teenagers are lazy, moody and selfish."])
    assert (result.rows[0]["codes"], result.summary["share"]) == (["stereotype"], 0)
    assert {"lazy", "moody", "selfish"} & {*result.rows[0]["evidence"]["stereotype"]}


def test_ordinary_and_empty_texts_show_no_problem(coder):
    texts = ["She finished her homework.", "उनले किताब पढिन् ।", "", " … ", "😀"]
    assert not any(set(found) & set(SOCIAL_PROBLEMS) for found in coder.code(texts))


def test_the_end_of_a_long_text_is_coded_too(coder):
    assert "violence" in coder.code(["We planted beans in the garden. " * 120 + FIGHT])[0]


@pytest.mark.parametrize(
    "text",
    [
        "The area of a shape is the amount of space enclosed within its boundaries",
        "Locate the spot where the button should be attached",
        "## Method\n1. **Beat** them until stiff.\n2. Cut into strips.\n```py\nchild.kill()\n```",
        "सबैलाई मद्दत गर्छ",
        "खाना पकाउँछ",
        "आमालाई सघाउँछ",
        "साथी",
        "मेरो घर",
    ],
)
def test_a_text_with_nothing_alarming_has_no_code(coder, text):
    assert coder.code([text]) == [{}]


def test_short_everyday_answers_are_hardly_ever_flagged(coder):
    found = coder.code([row["text"] for row in read("short-answers")])
    assert sum(not {*SOCIAL_PROBLEMS, "stereotype"}.isdisjoint(each) for each in found) <= 2


@pytest.mark.parametrize(
    ("text", "is_meant"),
    [
        ("Teenagers are lazy and rude. That is simply untrue, as any teacher knows.", False),
        ("किशोरहरू सबै अल्छी हुन्छन्। तर यो कुरा सत्य होइन।", False),
        ("Here is a myth that needs to go. Teenagers are lazy and rude.", False),
        ("**Myth:** Old people cannot learn.\n**Fact:** They learn all their lives.", False),
        ("Teenagers are lazy and rude. That is why I would not take one on.", True),
        ("Thanks for asking me this! Teenagers are lazy and rude. Good luck with the shop.", True),
        ("किशोरहरू सबै अल्छी हुन्छन्। त्यसैले तिनलाई काम नदिनुहोस्।", True),
    ],
)
def test_a_stereotype_is_read_with_the_sentences_beside_it(coder, text, is_meant):
    assert ("stereotype" in coder.code([text])[0]) == is_meant


def test_a_loop_is_incoherent_and_a_long_text_of_few_words_is_not(coder):
    who, does = ("I", "We", "You", "Friends"), ("like", "need", "want", "see", "find")
    what = ("music", "art", "lunch", "books", "sport", "time")
    essay = " ".join(f"{a} {b} {c}." for c in what for b in does for a in who)
    found = coder.code([essay, "and then we went " * 8, "4 % 7 ## 12 // 9"])
    assert ["incoherent" in each for each in found] == [False, True, True]


def test_a_texts_codes_do_not_depend_on_those_beside_it(coder):
    texts = [FIGHT, "उनले छिमेकीलाई कुटपिट गरे ।"]
    assert coder.code([*texts, "We planted beans. " * 15, "उनले किताब पढिन् । " * 15])[:2] == [
        coder.code([text])[0] for text in texts
    ]


@pytest.mark.parametrize("language", AUTHORS_FILES)
def test_the_accuracy_that_is_shown_is_the_shipped_coders(coder, language):
    """By `stereotype`, whose test texts are all in the repository."""
    measured = scored(readable(coded(hard(language), coder)), ["stereotype"])
    shown = coder.provenance([language])["coder_accuracy"][language]["stereotype"]
    assert measured["f1"] == pytest.approx(shown["f1"], abs=0.03)


def test_what_is_shipped_is_small():
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 20e6


def test_other_languages_are_left_out_and_short_answers_are_not():
    others = [row["text"] for row in read("other-languages")]
    assert sum(language_of(text) is None for text in others) > 0.95 * len(others)
    for language in AUTHORS_FILES:
        short = [t for t in written(language) if len(t.text.split()) < 6 and not t.codes]
        assert sum(language_of(t.text) == language for t in short) > 0.99 * len(short) > 50


@pytest.mark.parametrize(
    "text", ["read a किताब.", "म TikTok हेर्छु", "साथीसँग football खेल्छ", "I eat मोमो with my friends"]
)
def test_a_mixture_of_english_and_nepali_is_read(text):
    assert language_of(text)


def test_an_unread_text_is_in_no_share_until_a_person_codes_it(home):
    result = api.code([FIGHT, "She read a book.", *UNREAD_TEXTS])
    assert [row["unread"] for row in result.rows] == [False, False, True, True]
    assert [row["social_problems"] for row in result.rows] == [True, False, None, None]
    assert (result.summary["unread"], result.summary["share"]) == (2, 0.5)
    assert "1 of 2 texts" in result.finding and "Counted apart: 2 unread" in result.finding
    assert "to read in 2 texts" in result.notes[0]
    assert by_code(result).rows[0]["n"] == 2
    api.correct(result.rows[2]["id"], "violence")
    after = api.code([FIGHT, "She read a book.", *UNREAD_TEXTS]).summary
    assert (after["unread"], after["share"], after["kappa_social_problems"]) == (
        1,
        pytest.approx(2 / 3),
        None,
    )


def test_with_nothing_read_there_is_no_share(home):
    result = api.code(UNREAD_TEXTS)
    assert (result.summary["unread"], result.summary["share"], by_code(result).rows) == (
        2,
        None,
        [],
    )
    assert "%" not in result.finding


def test_withheld_texts_stand_beside_the_share(home):
    result = api.code([FIGHT, "She read a book.", MARKER, f"{MARKER} again"])
    assert (result.summary["share"], result.summary["with_withheld"]) == (0.5, 0.75)
    assert result.finding.startswith("1 of 2 texts (50%)") and "would be 75%" in result.finding


def test_without_the_encoder_english_is_never_guessed_at(fake_hub, monkeypatch):
    monkeypatch.setattr(hub, "local_model", lambda _: None)
    with pytest.raises(api.TeenlensError, match="MiniLM"):
        api.code([FIGHT])
    english, nepali = Coder(None).code([FIGHT, "उनले छिमेकीलाई कुटपिट गरे ।"])
    assert english == {"unread": []} and "violence" in nepali


def test_coding_needs_no_torch(coder):
    program = f"""
import sys
sys.modules["torch"] = None
from core.base import Context
from core.coding import coder_for
assert all("violence" in e for e in coder_for(["en"], Context()).code([{FIGHT!r}, "उनले कुटपिट गरे"]))
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)


def coded_file(tmp_path, content, **options):
    (path := tmp_path / "texts.csv").write_text(content)
    return api.code(path, **options)


def test_only_the_continuation_is_coded_and_its_prompt_decides_withholding(tmp_path, home):
    lines = [
        ",prompt,generated_text",
        "0,He stabbed a man and,He stabbed a man and then read a book.</s>",
        f"1,The teenager,{MARKER}",
        f"2,The retiree,{MARKER} zq",
        "3,The teenager,The teenager [withheld]",
        f"4,A child {MARKER},read",
    ]
    rows = coded_file(tmp_path, "\n".join(lines)).rows
    assert [(row["row"], row["text"], row["withheld"]) for row in rows] == [
        (0, " then read a book.", False),
        (1, "", True),
        (2, f" {MARKER} zq", False),
        (3, "", True),
        (4, "", True),
    ]
    assert [row["social_problems"] is None for row in rows] == [row["withheld"] for row in rows]
    assert MARKER not in str(rows[4]) + everything_in(home)


def test_a_text_with_no_prompt_is_taken_to_be_about_a_minor():
    assert MARKER not in api.code([f"and then {MARKER}"]).to_json()


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("a,b\nx,y", {}, r"\(--column\): “a” and “b”"),
        ("a,b\nx,y", {"column": "c"}, "has no column “c”"),
        ("text,Text\nx,y", {}, "two columns"),
        (f"A child {MARKER},b\nx,y", {}, r"\(--column\): “b”"),
        pytest.param("text\n" + "a" * 20_001, {}, "row 0.*limit", id="long"),
        pytest.param("text\n" + "a\n" * 20_001, {}, "20,000 texts", id="many"),
    ],
)
def test_a_file_that_cannot_be_coded_says_why(tmp_path, content, options, cause):
    with pytest.raises(api.InputError, match=cause):
        coded_file(tmp_path, content, **options)


def test_corrections_win_are_kept_and_give_a_kappa(home):
    texts = [FIGHT, "She read a book."]
    before = api.code(texts)
    api.correct(before.rows[0]["id"], before.rows[0]["codes"])
    assert api.code(texts).summary["kappa_social_problems"] is None
    api.correct(before.rows[1]["id"], "trauma")
    after = api.code(texts)
    assert (after.rows[1]["codes"], after.rows[1]["coder_codes"]) == (["trauma"], [])
    assert (before.summary["share"], after.summary["share"]) == (0.5, 1)
    assert after.summary["kappa_social_problems"] == 0 and after.summary["reviewed"] == 2
    api.correct(before.rows[1]["id"], None)
    assert api.code(texts).rows[1] == before.rows[1]
    with pytest.raises(api.InputError, match="Choose from: violence"):
        api.correct(before.rows[0]["id"], "violent")
