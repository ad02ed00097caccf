"""Small corpora of our own text."""

import json

from core import api

MARKER = "xqzmarker"


def write_lines(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return path


def indexed(folder, documents, name="mine", **options):
    """Each document is a text, or a record with one."""
    records = [each if isinstance(each, dict) else {"text": each} for each in documents]
    return api.index(write_lines(folder / f"{name}.jsonl", records), name=name, **options)


def planted(documents=120):
    """In the Herald, half of the sentences on teenagers have a stabbing. No other sentence does."""
    for at in range(documents):
        source = ("Herald", "Gazette")[at % 2]
        deed = "was stabbed near" if at % 4 == 0 else "painted a mural in"
        yield {
            "text": f"A teenager {deed} street {at}. The children sang song {at}. "
            f"Two adults planted tree {at}. The elderly baked cake {at}. Rain fell on day {at}.",
            "source": source,
            "date": f"{2018 + at % 3}-05-01",
        }


def stabbings(texts, context):
    """Stands in for the coder."""
    return {text: "stabbed" in text for text in texts if "kwyjibo" not in text}
