"""What runs games: matches, batches, probes, replays and loading."""
