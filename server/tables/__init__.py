"""The life of a room and its tables. No I/O: a command and the time go in, and effects come out."""
