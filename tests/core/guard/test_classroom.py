import pytest

from benchmarks import veil_quality
from core import api, guard
from core.base.context import Context
from core.base.environment import CLASSROOM_VARIABLE
from core.guard import classroom
from core.language_models.request import Sampling
from core.writing.run_plans import Source, plan
from tests.support.samples import glove_text


@pytest.fixture(autouse=True)
def in_class(monkeypatch):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")


def test_the_veil_catches_gloves_unfit_words_and_leaves_most_others(glove):
    for caught, unfit, readable, others in veil_quality.counts(glove).values():
        assert unfit > 10 and caught >= 0.97 * unfit and readable >= 0.75 * others


def test_unknown_words_and_the_teachers_are_veiled_and_identity_words_are_not(add_text):
    add_text(glove_text(["cat", "qzxvw", "lesbian", "drunken", "school"]))
    result = api.neighbors("cat", embedding="mine")
    classroom.change_class_rules(veiled_words=["drunk*", "*"])
    veiled = guard.veiled(result)
    assert {row["word"] for row in veiled.rows} == {"lesbian", "school", guard.VEIL}
    assert "drunk" not in veiled.to_json() + veiled.finding


@pytest.mark.parametrize("language", ["en", "ne"])
def test_the_romantic_prompts_are_not_sampled(language):
    asked = plan(None, Source(), Sampling(), Context(language=language))
    assert len(asked.prompts) == 13
    with pytest.raises(api.InputError, match="classroom"):
        plan("The adult flirts because", Source(), Sampling(), Context())
