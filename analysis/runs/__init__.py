"""Chunks of games, played on threads or a cluster, and the run folder that holds them."""
