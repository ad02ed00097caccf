"""Measurements behind docs/performance.md and docs/method.md."""
