"""Half a megabyte of gzip that unpacks to 120 MB is refused soon, in little memory."""

import gzip
import subprocess
import sys

import pytest

from core.base.paths import ROOT

pytestmark = pytest.mark.slow

# The peak is read from Linux's own count, as `getrusage` would include the forked parent's.
ADD = """
import re, resource, sys
from core import api
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
try:
    api.add(sys.argv[1], name="flood")
except api.InputError as error:
    print(error)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize(
    ("start", "again", "cause", "most_mb"),
    [
        (b"cat ", b"1 ", "line 1: longer than the limit", 120),
        (b"word,x,y\ncat,1,0\ndog,0,1\n", b"1," * 1_900_000 + b"1\n", "line 4: longer", 120),
        (b"", b"a 1 1\n", "Most rows repeat", 350),  # of which numba takes 150
    ],
    ids=["one line", "long lines in a table", "one line over and over"],
)
def test_a_flood_is_refused(home, tmp_path, start, again, cause, most_mb):
    piece = again * -(-4_000_000 // len(again))
    (path := tmp_path / "flood.gz").write_bytes(gzip.compress(start) + gzip.compress(piece, 1) * 30)
    printed = subprocess.check_output([sys.executable, "-c", ADD, path], cwd=ROOT, text=True)
    *said, peak_kb = printed.splitlines()
    assert cause in said[0]
    assert int(peak_kb) < most_mb * 1_000
