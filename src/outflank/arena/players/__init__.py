"""From a spec to a player: the engine, an agent or an outside program."""
