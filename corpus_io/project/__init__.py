"""The project file: sources, edits and position, in one SQLite database."""
