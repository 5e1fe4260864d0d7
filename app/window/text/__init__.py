"""The view that shows a document with its labels."""
