"""Predict the languages of a book, or the structure of a dictionary, and write the result."""

import argparse
from pathlib import Path

from app.cli import converting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    converting.add_arguments(parser)
    parser.add_argument("--model", type=Path, metavar="FILE", help="a dictionary model from `antiqua train`")
    parser.add_argument(
        "--ignore-markup", action="store_true", help="use neither typeface nor existing labels"
    )


def run(arguments: argparse.Namespace) -> int:
    return converting.run(
        arguments, predict=True, model=arguments.model, ignore_markup=arguments.ignore_markup
    )
