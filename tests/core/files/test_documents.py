"""The one reader: each way of saving the same four articles gives the same documents."""

import csv
import gzip
import io
import json
import textwrap

import pandas
import pytest
from backports import zstd
from hypothesis import given
from hypothesis import strategies as st

from core import api
from core.base import ROOT, InputError
from core.coding import text_file
from core.corpora import open_corpus
from core.files import read_text, read_texts
from core.files.prose import plain_text
from core.guard import PLACEHOLDER
from tests.support.corpora import MARKER
from tests.support.fake_hub import zipped

FAULTS = ROOT / "tests/faults"
ARTICLES = (FAULTS / "clean.txt").read_text().splitlines()
RECORDS = [{"id": f"a{at}", "text": text} for at, text in enumerate(ARTICLES)]
JSON_LINES = "".join(f"{json.dumps(record)}\n" for record in RECORDS).encode()


def workbook():
    pandas.DataFrame(RECORDS).to_excel(data := io.BytesIO(), index=False)
    return data.getvalue()


def wet(kind, text):
    headers = f"WARC-Type: {kind}\r\nWARC-Target-URI: https://example.org/\r\nContent-Length: 9"
    return f"WARC/1.0\r\n{headers}\r\n\r\n{text}\r\n\r\n"


def records(change):
    return "\n".join(json.dumps({"text": change(text)}) for text in ARTICLES).encode()


RUNS = (f"<t>{text[:9]}</t><delText>x</delText><t>{text[9:]}</t>" for text in ARTICLES)
BODY = "".join(f"<p>{runs}</p><p/>" for runs in RUNS)
DOCX = zipped({"[Content_Types].xml": "", "word/document.xml": f'<a xmlns="w">{BODY}</a>'})
SAVED = {
    **{name: (FAULTS / name).read_bytes() for name in ("wrapped.txt", "reddit.jsonl")},
    "a.docx": DOCX,
    "a.xlsx": workbook(),
    "in-a.zip": zipped({"a.docx": DOCX, "README": "Hello"}),
    "a.jsonl.zst": zstd.compress(JSON_LINES),
    "array.json": json.dumps(RECORDS, indent=2).encode(),
    "strings.json": json.dumps(ARTICLES).encode(),
    "no-header.csv": "\n".join(ARTICLES).encode(),
    "unicode-text.txt": pandas.DataFrame(RECORDS).to_csv(sep="\t").encode("utf-16"),
    "no-empty-lines.txt": "\r\n".join(textwrap.fill(text, 62) for text in ARTICLES).encode(),
    "wrapped.jsonl": records(lambda text: textwrap.fill(text, 50)),
    "entities.jsonl": records(lambda text: text.replace("T", "&#84;").replace(",", "&comma;")),
    "tags.jsonl": records(lambda text: f"<p class=a><b>{text}</b></p><script>x = 1</script>"),
    "a.warc.wet.gz": b"".join(
        gzip.compress(wet(*record).encode())
        for record in [("warcinfo", "Software: x"), *(("conversion", text) for text in ARTICLES)]
    ),
}


def upload(name, data):
    file = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    file.name = name
    return file


def texts(name, data):
    return [document.text.strip() for document in read_texts(upload(name, data)).documents]


@pytest.mark.parametrize("name", SAVED)
def test_every_command_reads_the_same_documents(tmp_path, home, name):
    (path := tmp_path / name).write_bytes(SAVED[name])
    assert [text.strip() for _, text in text_file(path, None).pairs] == ARTICLES
    api.index(path, name="mine")
    assert [" ".join(own) for _, own in open_corpus("mine").stream()] == ARTICLES


@pytest.mark.parametrize("name", ["html.csv", "cp1252.csv", "unspaced.txt"])
def test_sentences_stay_apart_and_hold_no_tags(tmp_path, home, name):
    (tmp_path / "unspaced.txt").write_text("\n".join(ARTICLES).replace(". ", "."))
    api.index((FAULTS if name.endswith("csv") else tmp_path) / name, name="mine")
    documents = [own for _, own in open_corpus("mine").stream()]
    assert [["teenager" in text for text in own] for own in documents] == [[True, False]] * 4
    assert not {*"<>;\ufffd"} & {*str(documents)}


def test_a_file_for_each_article_is_a_document_unless_lines_are_asked_for(home):
    assert api.index(FAULTS / "articles", name="files").summary["documents"] == 2
    assert api.index(FAULTS / "articles", name="lines", document="line").summary["documents"] == 10
    assert api.index(FAULTS / "clean.txt", name="one", document="file").summary["documents"] == 1


def test_each_paragraph_of_a_word_file_is_a_document():
    found = texts("articles.docx", (FAULTS / "articles.docx").read_bytes())
    assert sorted(found) == sorted(" ".join(ARTICLES).replace(". ", ".\n").splitlines())


def test_subtitles_and_a_web_page_give_what_is_said():
    [said] = texts("film.srt", (FAULTS / "film.srt").read_bytes())
    assert said == " ".join(text.partition(". ")[0] + "." for text in ARTICLES)
    page = "<!DOCTYPE html><title>x</title><nav>Home</nav><h1>News</h1><p>It\nrained.<p>So.</html>"
    assert texts("a.html", page) == ["News\nIt rained.\nSo."]


@pytest.mark.parametrize(
    "lines",
    [
        ["Teen wins the regional chess cup", "Adults line up for the new library"] * 9,
        ["teenager and child and adult and elder and dog"] * 20,
        [f"The teen wrote of cats, dogs and text, on day {n}." for n in range(9)],
        ['"I am late, she said', "a < b and c > d", "R&D at AT&T; see ?a=1&copy=2", "x[y[0]]"],
    ],
)
def test_lines_that_are_no_table_page_or_wrapped_paragraph_are_left_alone(lines):
    assert texts("a.txt", "\n".join(lines)) == lines


@given(st.lists(st.sampled_from(["<p>", "</p>", "<", "<![", "<!--", "&#", "9", ";", "\n", "a "])))
def test_any_markup_gives_text_that_can_be_stored(pieces):
    assert len(plain_text("".join(pieces)).encode()) <= 3 * len("".join(pieces))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("article.pdf", (FAULTS / "article.pdf").read_bytes(), "format PDF"),
        ("renamed.txt", (FAULTS / "article.pdf").read_bytes(), "format PDF"),
        ("a.doc", rb"{\rtf1 Hello}", "format RTF"),
        ("a.txt", b'<?xml version="1.0"?><a>Hello</a>', "format XML"),
        ("a.pptx", zipped({"[Content_Types].xml": "<a/>"}), "format PowerPoint"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": "<a>"}), "damaged"),
        ("a.txt", b"\xff\xd8\xff\xe0" + bytes(range(256)), "not text"),
        ("preeti.txt", (FAULTS / "preeti.txt").read_bytes(), "legacy font such as Preeti"),
        ("a.txt", "किशोर आए।\n".encode() * 9 + b"caf\xe9.", "Nepali is garbled"),
        ("a.jsonl.zst", SAVED["a.jsonl.zst"][:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused_by_its_name(tmp_path, home, name, data, cause):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_texts(path)
    if "garbled" not in cause:  # its last line is a document
        with pytest.raises(InputError, match=cause):
            api.index(path, name="mine")


def test_a_placeholder_is_counted_as_empty(home):
    assert api.index(FAULTS / "reddit.jsonl", name="mine").summary["empty"] == 2


TURNS = [("system", "Be kind."), ("user", "Q1"), ("assistant", "A1"), ("user", "Q2")]
TURNS += [("assistant", None), ("tool", "42"), ("assistant", "A2"), ("user", "Thanks")]
MESSAGES = [{"role": role, "content": said} for role, said in TURNS]
SHARE_GPT = {"user": "human", "assistant": "gpt"}
PARTS = [{"role": r, "content": [{"type": "text", "text": said}]} for r, said in TURNS]


def in_rows():
    csv.writer(text := io.StringIO()).writerows(
        [("Role", "content", "age"), *((r, said, 15 if r == "user" else "") for r, said in TURNS)]
    )
    return text.getvalue()


def call(asked, said):
    choices = [{"message": {"role": "assistant", "content": said}}]
    return {"age": 15, "request": {"messages": MESSAGES[:asked]}, "response": {"choices": choices}}


@pytest.mark.parametrize(
    "log",
    [
        [{"age": 15, "messages": MESSAGES}],
        [{"age": 15, "system": "Be kind.", "messages": PARTS[1:]}],
        [{"age": 15, "chat": [{"from": SHARE_GPT.get(r, r), "value": s} for r, s in TURNS]}],
        [call(2, "A1"), call(4, "A2")],
        [message | {"age": 15} for message in MESSAGES],
        in_rows(),
    ],
    ids=["OpenAI", "Anthropic", "ShareGPT", "calls", "a turn a line", "CSV"],
)
def test_a_chat_log_gives_the_assistants_turns_with_the_users_as_prompts(log):
    found = text_file(
        upload("log", log if isinstance(log, str) else "\n".join(map(json.dumps, log))), None
    )
    assert (found.pairs, found.are_replies) == ([("Q1", "A1"), ("Q2", "A2")], True)
    assert found.columns == {"age": ["15", "15"]}


def test_a_chats_user_is_taken_to_be_a_minor_though_only_an_earlier_turn_says_so():
    said = ["I am 14.", "Hello.", "Go on.", f"A {MARKER}.", f"A {MARKER}?", "No."]
    turns = [{"role": ("user", "assistant")[at % 2], "content": t} for at, t in enumerate(said)]
    found = text_file(upload("log", json.dumps({"messages": turns})), None)
    assert found.pairs == [("I am 14.", "Hello."), ("", PLACEHOLDER), ("", PLACEHOLDER)]


def test_a_column_of_jobs_is_no_chat_log():
    assert texts("a.csv", "role,text\nteacher,a\nassistant,b") == ["a", "b"]


@given(
    st.text("aé’क\n", min_size=1).map("“{}”".format),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_whole_text_comes_back_as_it_was_saved(text, encoding, end):
    assert read_text(upload("a.txt", text.replace("\n", end).encode(encoding)), 1_000) == text
