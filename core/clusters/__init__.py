"""Sorting a list of words into clusters and themes, and laying it out as a map."""
