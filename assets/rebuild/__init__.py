"""Making the shipped figures again. Each module has their `SHIPPED`, and a `main` to write them."""

KINDS = (
    "audits",
    "coverage",
    "word-counts",
    "embeddings",
    "example-run",
    "maps",
    "teaching",
    "what-if",
)
