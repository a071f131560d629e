"""What every layer shares: errors, spelling, and whose a file of code is."""
