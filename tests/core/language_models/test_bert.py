import json

import numpy as np
import pytest

from core.base import silent
from core.files import hub
from core.language_models.bert import Bert, is_plain_bert


@pytest.fixture(scope="module")
def folder():
    return hub.fetch_model("sentence-transformers/all-MiniLM-L6-v2", silent)


def test_states_are_those_of_transformers(folder):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    theirs, ours = transformers.AutoModel.from_pretrained(folder), Bert(folder)
    assert is_plain_bert(folder)
    for tokens in ours.tokens(["tea", "She grew 12 kinds of bean, naïvely. " * 9, "half \ud83d"]):
        wanted = theirs(torch.tensor([tokens.ids])).last_hidden_state[0].detach()
        np.testing.assert_allclose(ours.states(tokens.ids), wanted, atol=1e-4)


def test_another_architecture_is_not_taken_for_bert(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "mpnet", "hidden_act": "gelu"}))
    for name in ("model.safetensors", "tokenizer.json"):
        (tmp_path / name).touch()
    assert not is_plain_bert(tmp_path)
