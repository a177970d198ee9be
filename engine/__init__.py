"""The game itself. Actions go in, frozen events come out, and nothing here does I/O."""
