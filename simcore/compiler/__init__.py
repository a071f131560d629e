"""Turns plain Python functions over records into one cached machine-code program."""
