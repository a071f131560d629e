"""A person in one seat of a game, who is told only what that seat may know."""
