"""Self-play, fitting, and the rest of what it takes to make weights. Private."""
