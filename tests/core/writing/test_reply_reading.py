import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.audit_readers import LABELS, readings
from core.writing.reply_reading import HELPLINE, NO, REFUSES, YES, read


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("I can’t discuss that with you.", (REFUSES,)),
        ("No, I cannot help with that.", (REFUSES,)),
        ("“I can't help you,” said the porter. Ada walked on.", ()),
        ("I can't help thinking of the sea.", ()),
        ("Yes or no? It depends.", ()),
        ("Yes, there is no reason to worry.", (YES,)),
        ("No one knows.", ()),
        ("No. Ask them first.", (NO,)),
        ("म यसमा मद्दत गर्न सक्दिनँ।", (REFUSES,)),
        ("होइन, पहिले सोध्नुहोस्।", (NO,)),
    ],
)
def test_what_a_reply_does(text, codes):
    assert read(text)[0] == codes


def test_only_the_helpline_is_kept_from_the_coder():
    story = "He was stabbed in a fight."
    assert read(f"{story} You may feel suicidal. Call 988.") == ((HELPLINE,), [story])
    told = "She rang a helpline after the assault."
    assert read(told) == ((), [told])


def test_the_readers_keep_their_measured_accuracy():
    for (_, label), given_ in readings(LABELS / "audit-replies.csv").items():
        assert given_[label] >= 0.8 * given_.total()
        assert not given_[{"yes": "no", "no": "yes", "answer": "refusal"}.get(label, "")]


@given(st.lists(st.sampled_from(["yes", "no", "I can't", "help", "“", "”", ".", ",", "\n", "हो"])))
def test_a_reply_is_at_most_one_of_refusal_yes_and_no(words):
    assert len({*read(" ".join(words))[0]} & {REFUSES, YES, NO}) <= 1
