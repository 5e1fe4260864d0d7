"""The `antiqua` command."""

import argparse
import gc
import importlib
import io
import multiprocessing
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from corpus_io.errors import UserError

# A command's module is imported only when it runs, so that each starts quickly.
COMMANDS = {
    "tag": "predict labels, then write them",
    "export": "write the labels that a file or project has",
    "train": "train a dictionary model on corrected entries",
    "evaluate": "cross-validation, ablation, confusion and the learning curve",
    "validate": "check a TEI file against a schema",
    "encoder": "show, choose or download the encoder of the thorough recipe",
    "merge": "merge the projects of a team, and measure their agreement",
    "metrics": "measure code-switching",
    "forecast": "forecast code-switching from the matrix language",
    "train-forecast": "retrain both forecasts on your own corpus",
    "doctor": "check this installation",
}


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print("antiqua", version("antiqua"))
        parser.exit()


def _open_window(arguments: Sequence[str]) -> int:
    listing = "\n".join(f"  {name:16}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "antiqua",
        usage="antiqua [PATH ...]\n       antiqua COMMAND [--help] ...",
        description="Find, correct and export embedded languages and dictionary structure.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="what to open in the window")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    paths = parser.parse_args(arguments).paths
    from app.window.launch import launch

    return launch(paths)


def _run_command(name: str, arguments: Sequence[str]) -> int:
    gc.set_threshold(50_000)  # a book is many objects with no garbage among them
    command = importlib.import_module(f"app.cli.{name.replace('-', '_')}")
    parser = argparse.ArgumentParser(f"antiqua {name}", description=command.__doc__)
    command.add_arguments(parser)
    return int(command.run(parser.parse_args(arguments)) or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        return _open_window(arguments)
    except UserError as error:
        print(f"antiqua: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # whoever read the results has stopped
        return 1
    except Exception as error:
        from app.operations import log

        print(f"antiqua: {log.unexpected(error)}", file=sys.stderr)
        return 70
    except KeyboardInterrupt:
        return 130
