"""The card table, as it is drawn for a live match and for a replay."""
