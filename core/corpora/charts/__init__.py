"""Charts of what a corpus says. They are imported apart, so that no command waits for plotly."""

from .coverage import coverage_bars, coverage_by_value
from .what_if import arm_bars, arms_by_theme
