"""Ways to run someone's bot, which the arena and `president bot` share."""
