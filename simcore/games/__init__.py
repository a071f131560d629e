"""The built-in games: every package here that defines `GAME`."""
