"""The screens, and the ways from one to the next."""
