"""What outlasts the process, in SQLite. It takes and gives values, and knows no reactor."""
