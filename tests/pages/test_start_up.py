import subprocess
import sys

from core.paths import ROOT

SCRIPT = """
import sys
from streamlit.testing.v1 import AppTest
import app
page = AppTest.from_string("import app; app.main()", default_timeout=120).run()
print(len(page.get("plotly_chart")), *{"torch", "transformers", "umap", "numba"} & set(sys.modules))
"""


def test_the_first_page_imports_neither_torch_nor_umap(english):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=ROOT).split() == [b"1"]
