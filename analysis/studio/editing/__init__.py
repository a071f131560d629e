"""The study on disk, the unsaved edits to it, and saving them."""
