"""Runs the rooms: their timers, their storage and their output. It opens no socket."""
