"""Write the labels that a file or a project has, without predicting any."""

import argparse

from app.cli import converting

add_arguments = converting.add_arguments


def run(arguments: argparse.Namespace) -> int:
    return converting.run(arguments, predict=False)
