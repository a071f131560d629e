import gc
import os

import pytest

from tests.helpers import ROOT

os.environ.setdefault("BIRDSIM_CACHE", str(ROOT / ".pytest_cache" / "programs"))
os.environ["MPLBACKEND"] = "Agg"
# As the command does: compiling makes millions of objects that last.
gc.set_threshold(200_000)


@pytest.fixture
def study(tmp_path):
    """Writes a study file and returns its path."""

    def write(text, name="study.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
