"""The web listener: the page and its WebSocket."""
