"""The client for people at a terminal: full screen, or line by line."""
