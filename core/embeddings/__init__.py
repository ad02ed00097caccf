"""Word embeddings: reading, storing, finding and searching them."""
