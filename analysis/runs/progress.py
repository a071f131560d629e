"""What a run tells whoever is watching. This one says nothing; the command line has its own."""


class Progress:
    def note(self, message: str) -> None:
        """Something worth a line of its own."""

    def working(self, activity: str) -> None:
        """Work of unknown length has begun."""

    def playing(self, activity: str, seconds: float) -> None:
        """Games have begun that should take this many seconds of one core in all."""

    def advance(self, seconds: float) -> None:
        """Games worth this much of that estimate are done. Called from any thread."""
