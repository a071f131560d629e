"""What decides which games to play: a study's cells, the deeper analyses and the tuner."""
