"""Connections: listeners, sessions, TLS and discovery."""
