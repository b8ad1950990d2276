"""From two of the engine's lines to a sentence that says why one is better."""
