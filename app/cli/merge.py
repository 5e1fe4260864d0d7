"""Merge copies of a project, or files that were handed out, into a new project.

Agreements merge. Conflicts are kept in the new project, to be settled in the window.
"""

import argparse
import sys
from pathlib import Path

from app.cli.printing import print_table
from app.operations.session import login_name
from app.operations.team_merging import merge_files
from corpus_io.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("projects", nargs="+", type=Path, metavar="PROJECT", help="projects of one text")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help="a new .antiqua file")


def run(arguments: argparse.Namespace) -> None:
    if len(arguments.projects) < 2:
        raise UserError("Name two projects or more to merge.")
    merged = merge_files(arguments.projects, arguments.output, login_name())
    for table in merged.tables:
        print_table(table)
    print(f"Conflicts: {merged.conflicts}")
    if len(merged.tables) < 2:
        print("No word was decided by two people, so there is no agreement to measure.", file=sys.stderr)
    if merged.conflicts:
        print(f"To settle them, open {arguments.output} and choose Team > Next conflict.", file=sys.stderr)
