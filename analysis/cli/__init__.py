"""The `birdsim` command."""

from analysis.cli.app import main

__all__ = ["main"]
