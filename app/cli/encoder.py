"""Show, choose or download the pretrained encoder that the thorough recipe needs."""

import argparse
import os
import sys
from pathlib import Path

from models.dictionary.thorough import location


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--download",
        action="store_true",
        help=f"fetch {location.DEFAULT_ENCODER} ({location.DOWNLOAD_SIZE}) from huggingface.co",
    )
    source.add_argument(
        "--folder", type=Path, metavar="DIR", help=f"use the folder that holds {', '.join(location.FILES)}"
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.download:
        print(f"Downloading {location.DEFAULT_ENCODER} ({location.DOWNLOAD_SIZE})", file=sys.stderr)
        location.download_encoder()
    elif arguments.folder:
        location.choose_folder(arguments.folder)
    if os.environ.get(location.VARIABLE):
        print(f"{location.VARIABLE} is set, and goes before any other choice.", file=sys.stderr)
    print(location.encoder_folder())
