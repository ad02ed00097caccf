"""Whether a word lies closer to one group of words than to another."""
