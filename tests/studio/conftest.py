import pytest

from tests.studio.clients import STUDY, Designer


@pytest.fixture
def opened(tmp_path):
    """Writes a study and any tables, and opens it at a desk."""
    designers = []

    def open_(text=STUDY, **tables):
        files = {"study.toml": text} | {f"{name}.csv": table for name, table in tables.items()}
        for name, content in files.items():
            if content is not None:
                (tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        if designers:
            designers.pop().desk.close()
        designers.append(Designer(tmp_path / "study.toml"))
        return designers[-1]

    yield open_
    for designer in designers:
        designer.desk.close()
