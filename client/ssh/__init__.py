"""The ssh gateway: one process, which runs the terminal client for each guest."""
