"""Model files, for the window's worker."""

from pathlib import Path

from corpus_io.document import Document


def train_and_save(document: Document, path: Path) -> Path:
    from models.dictionary import tagger

    tagger.save_model(tagger.train([document], document.settings.get("recipe") or tagger.RECIPES[0]), path)
    return path
