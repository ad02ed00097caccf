"""The embeddings that need no set-up. Each `read` takes the words that it must cover."""
