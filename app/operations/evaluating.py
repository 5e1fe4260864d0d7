"""Run the paper's experiments on a dictionary, and set their results out as tables."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from app.operations.table import Table
from corpus_io.document import Document
from models.dictionary.evaluation import AblationRow, CurvePoint, Experiments, LayerResult
from models.dictionary.model import RECIPES
from models.progress import Progress


def recipe_of(document: Document) -> str:
    return str(document.settings.get("recipe") or RECIPES[0])


def run_experiment(document: Document, name: str, *arguments: str) -> Iterator[object]:
    """Yields the progress of a method of `Experiments`, and then its result."""
    reports: SimpleQueue[Progress | None] = SimpleQueue()
    experiment = getattr(Experiments([document], report=reports.put), name)
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(experiment, *arguments)
        result.add_done_callback(lambda _: reports.put(None))
        yield from iter(reports.get, None)
    yield result.result()


def scores_table(layer: str, result: LayerResult) -> Table:
    words, tokens = result.accuracy.words, result.accuracy.tokens
    return Table(
        f"{layer.capitalize()}: accuracy {words:.4f} on words, {tokens:.4f} with punctuation",
        ("label", "count", "precision", "recall", "F1"),
        [(score.label, score.count, score.precision, score.recall, score.f1) for score in result.scores],
    )


def confusion_table(layer: str, result: LayerResult) -> Table:
    labels = [score.label for score in result.scores]
    return Table(
        f"{layer.capitalize()}: confusion (rows are true, columns predicted)",
        ("", *labels),
        [(name, *row) for name, row in zip(labels, result.confusion, strict=True)],
    )


def ablation_table(layer: str, rows: Sequence[AblationRow]) -> Table:
    return Table(
        f"{layer.capitalize()}: accuracy by feature set",
        ("features", "words", "with punctuation"),
        [(row.features, row.accuracy.words, row.accuracy.tokens) for row in rows],
    )


def curve_table(layer: str, points: Sequence[CurvePoint]) -> Table:
    return Table(
        f"{layer.capitalize()}: learning curve",
        ("entries", "tokens", "words", "with punctuation"),
        [(point.entries, point.tokens, point.accuracy.words, point.accuracy.tokens) for point in points],
    )
