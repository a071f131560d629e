"""Findings in words, charts, the notebook and the page. All of it reads a run folder alone."""
