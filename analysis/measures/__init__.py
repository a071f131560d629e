"""From stored games to estimates with intervals: the summary, the deeper analyses and tuning."""
