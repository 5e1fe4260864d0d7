"""Measure a recipe on corrected entries by cross-validation. No model is written."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from app.cli.train import add_training_arguments, read_inputs
from models.dictionary.evaluation import FOLDS, AblationRow, CurvePoint, Experiments, LayerResult
from models.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    parser.add_argument("--folds", type=int, default=FOLDS, metavar="N", help="default: %(default)s")
    parser.add_argument("--ablation", action="store_true", help="also try each of the paper's feature sets")
    parser.add_argument(
        "--learning-curve", action="store_true", help="also train on 10%% to 100%% of the entries"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(arguments: argparse.Namespace) -> None:
    experiments = Experiments(*read_inputs(arguments), arguments.folds, _show_progress)
    results = experiments.cross_validate(arguments.recipe)
    ablation = experiments.ablation() if arguments.ablation else {}
    curves = experiments.learning_curve(arguments.recipe) if arguments.learning_curve else {}
    if arguments.json:
        about = {"recipe": arguments.recipe, "entries": experiments.entry_count, "folds": experiments.folds}
        parts = {"cross_validation": results, "ablation": ablation, "learning_curve": curves}
        print(
            json.dumps(about | {name: part for name, part in parts.items() if part}, default=asdict, indent=2)
        )
        return
    print(f"Recipe {arguments.recipe}, {experiments.entry_count} entries, {experiments.folds} folds")
    for layer, result in results.items():
        _print_result(layer.capitalize(), result)
    for layer, rows in ablation.items():
        _print_ablation(layer.capitalize(), rows)
    for layer, points in curves.items():
        _print_curve(layer.capitalize(), points)


def _show_progress(progress: Progress) -> None:
    if sys.stderr.isatty():
        ending = "\n" if progress.done == progress.total else ""
        print(f"\r{progress.text}: {progress.done} of {progress.total} folds", end=ending, file=sys.stderr)


def _print_result(layer: str, result: LayerResult) -> None:
    accuracy, labels = result.accuracy, [score.label for score in result.scores]
    _print_table(
        f"{layer}: accuracy {accuracy.words:.4f} on words, {accuracy.tokens:.4f} with punctuation",
        ("label", "count", "precision", "recall", "F1"),
        [(score.label, score.count, score.precision, score.recall, score.f1) for score in result.scores],
    )
    rows = [(name, *row) for name, row in zip(labels, result.confusion, strict=True)]
    _print_table(f"{layer}: confusion (rows are true, columns predicted)", ("", *labels), rows)


def _print_ablation(layer: str, rows: Sequence[AblationRow]) -> None:
    cells = [(row.features, row.accuracy.words, row.accuracy.tokens) for row in rows]
    _print_table(f"{layer}: accuracy by feature set", ("features", "words", "with punctuation"), cells)


def _print_curve(layer: str, points: Sequence[CurvePoint]) -> None:
    cells = [(point.entries, point.tokens, point.accuracy.words, point.accuracy.tokens) for point in points]
    _print_table(f"{layer}: learning curve", ("entries", "tokens", "words", "with punctuation"), cells)


def _print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [
        [f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print(f"\n{title}")
    for name, *cells in lines:
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")
