"""Connections: listeners, sessions, admission, TLS and discovery."""
