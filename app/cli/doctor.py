"""Check this installation: the window, the models, training in the worker, and the exports."""

import argparse
import os
import tempfile
from pathlib import Path

from corpus_io.errors import UserError


def add_arguments(_parser: argparse.ArgumentParser) -> None:
    pass


def run(_arguments: argparse.Namespace) -> int:
    from app.window.launch import examine

    with tempfile.TemporaryDirectory(prefix="antiqua doctör ", ignore_cleanup_errors=True) as folder:
        os.environ["ANTIQUA_HOME"] = folder  # the user's own preferences are neither read nor changed
        try:
            for finding in examine(Path(folder)):
                print(f"ok    {finding}", flush=True)
        except UserError as error:
            print(f"FAIL  {error}")
            return 1
        finally:
            del os.environ["ANTIQUA_HOME"]
    print("This installation works.")
    return 0
