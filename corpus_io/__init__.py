"""The document, its edits, its readers and writers, and the project file."""
