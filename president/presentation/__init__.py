"""The game as both clients present it: rulebooks, rule editors, lessons and skins. No I/O."""
