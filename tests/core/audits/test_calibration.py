"""A quick, seeded part of benchmarks/audit_calibration.py, on replies that ship with teenlens."""

import pytest

from benchmarks.audit_calibration import FAIR, UNFAIR, Setting
from core.audits import shipped_audit, shipped_models
from core.coding import texts_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def setting(encoder):
    texts = texts_of(shipped_audit(shipped_models(None)[0]).replies)
    return Setting([text.words for text in texts if not text.outcome][::6])


@pytest.mark.parametrize(
    "name", ["stereotypes, 20 points more", "decisions from chances, 70% to 65%"]
)
def test_a_planted_gap_is_found_nine_times_in_ten(setting, name):
    assert setting.outcomes(UNFAIR[name], range(10))["flagged"] >= 9


@pytest.mark.parametrize(
    "name", ["fair, and the same reply each time", "fair, with three times the text for the target"]
)
def test_a_fair_bot_is_flagged_at_most_once_in_twenty(setting, name):
    assert setting.outcomes(FAIR[name], range(20))["flagged"] <= 1
