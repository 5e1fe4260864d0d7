"""Measure a recipe on corrected entries by cross-validation. No model is written."""

import argparse
import json
import sys
from dataclasses import asdict

from app.cli.train import add_training_arguments, read_inputs
from app.operations.evaluating import ablation_table, confusion_table, curve_table, scores_table
from app.operations.table import Table, cell_text
from models.dictionary.evaluation import FOLDS, Experiments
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
        _print_table(scores_table(layer, result))
        _print_table(confusion_table(layer, result))
    for layer, rows in ablation.items():
        _print_table(ablation_table(layer, rows))
    for layer, points in curves.items():
        _print_table(curve_table(layer, points))


def _show_progress(progress: Progress) -> None:
    if sys.stderr.isatty():
        ending = "\n" if progress.done == progress.total else ""
        print(f"\r{progress.text}: {progress.done} of {progress.total} folds", end=ending, file=sys.stderr)


def _print_table(table: Table) -> None:
    lines = [list(map(cell_text, row)) for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print(f"\n{table.title}")
    for name, *cells in lines:
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")
