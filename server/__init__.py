"""The server: lobby, tables, clocks, storage, and the listeners."""
