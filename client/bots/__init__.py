"""Bots that connect: loaded from a file, kept in a process, and seated over the network."""
