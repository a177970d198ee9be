"""The player's side: the connection, its mirrored state, and the programs built on them."""
