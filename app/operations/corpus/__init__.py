"""A folder of books as one project: its index, the concordance, bulk changes and export."""
