"""The pages, in order."""

from pathlib import Path

PAGES = {
    "start": ("Start", ":material/home:"),
    "neighbours": ("Neighbours", ":material/hub:"),
    "association": ("Association test", ":material/balance:"),
    "clusters": ("Clusters", ":material/scatter_plot:"),
    "continuations": ("Continuations", ":material/edit_note:"),
    "ratings": ("Ratings", ":material/how_to_vote:"),
}


def page_path(name: str) -> Path:
    return Path(__file__).resolve().parents[1] / f"{name}.py"
