"""Typed findings: chosen and ranked once, and stored in the run folder."""
