"""Turn a document into the bytes of an export."""
