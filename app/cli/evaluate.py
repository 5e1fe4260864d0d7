"""Measure a recipe on corrected entries by cross-validation. No model is written."""

import argparse
import json
from dataclasses import asdict

from app.cli.printing import print_table
from app.cli.train import add_training_arguments, read_inputs
from app.operations.evaluating import ablation_table, confusion_table, curve_table, scores_table
from app.operations.progress_lines import progress_printer
from models.dictionary.evaluation import FOLDS, Experiments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    parser.add_argument("--folds", type=int, default=FOLDS, metavar="N", help="default: %(default)s")
    parser.add_argument("--ablation", action="store_true", help="also try each of the paper's feature sets")
    parser.add_argument(
        "--learning-curve", action="store_true", help="also train on 10%% to 100%% of the entries"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(arguments: argparse.Namespace) -> None:
    experiments = Experiments(*read_inputs(arguments), arguments.folds, progress_printer())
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
    print(f"Recipe {arguments.recipe}, {experiments.entry_count} entries, {experiments.folds} folds\n")
    for layer, result in results.items():
        print_table(scores_table(layer, result))
        print_table(confusion_table(layer, result))
    for layer, rows in ablation.items():
        print_table(ablation_table(layer, rows))
    for layer, points in curves.items():
        print_table(curve_table(layer, points))
