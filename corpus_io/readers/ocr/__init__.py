"""Read what OCR programs write: PAGE XML, ALTO and hOCR. It becomes plain text that knows its page images."""
