"""The usual event loop of Windows lacks what zmq needs, and zmq warns on meeting it."""

import asyncio

import nbformat
import pytest
import zmq.asyncio

from analysis.report.notebook import execute_notebook


class UsualLoop(asyncio.SelectorEventLoop):
    """Stands for the proactor."""


@pytest.mark.parametrize("in_a_running_loop", [False, True])
def test_zmq_never_meets_the_usual_loop(in_a_running_loop, tmp_path, monkeypatch):
    met = set()

    def selector_of(loop):
        met.add(type(loop))
        return loop

    # Where zmq tells a proactor on Windows.
    monkeypatch.setattr(zmq.asyncio, "_get_selector", selector_of)
    monkeypatch.setattr(asyncio, "new_event_loop", UsualLoop)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print(6 * 7)")])

    async def as_in_jupyter():
        loop = asyncio.get_running_loop()
        execute_notebook(notebook, tmp_path)
        assert asyncio.get_event_loop() is loop

    if in_a_running_loop:
        asyncio.run(as_in_jupyter())
    else:
        execute_notebook(notebook, tmp_path)
    assert notebook.cells[0].outputs[0].text == "42\n"
    assert met == {asyncio.SelectorEventLoop}
