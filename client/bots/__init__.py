"""Users' bots: found on disk, kept in a process, and seated over the network."""
