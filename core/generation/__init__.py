"""Sampling continuations from a language model."""
