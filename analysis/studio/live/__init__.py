"""The work that goes on while the page is open: games, a seat at the table, and commands."""
