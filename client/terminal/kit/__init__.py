"""What screens are made of. Nothing here knows the game."""
