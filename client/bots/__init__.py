"""Bots that are seated over the network."""
