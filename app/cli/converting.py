"""What `tag` and `export` share."""

import argparse
import sys
from pathlib import Path
from typing import Any

from app.operations.batch import Conversion, convert_all, targets_in
from app.operations.exporting import ExportOptions, Format, format_for
from corpus_io.document import Kind
from corpus_io.errors import naming_file
from corpus_io.languages import canonical, is_code


def _language(code: str) -> str:
    if not is_code(canonical(code)):
        raise argparse.ArgumentTypeError(f"{code!r} is no language code, such as de or la")
    return canonical(code)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="TEI, text, JSONL, a project or a folder")
    add("-o", "--output", required=True, metavar="OUT", help="a file, or a folder for several inputs")
    add("--format", choices=[each.value for each in Format], help="default: by OUT's ending; .xml is tei")
    add("--as", dest="kind", choices=[each.value for each in Kind], help="default: guessed")
    add("--matrix", type=_language, metavar="CODE", help="a book's main language; default: read or detected")
    add("--reviewed-only", action="store_true", help="leave out labels that nobody has reviewed")
    add("--on-elements", action="store_true", help="put xml:lang on an element that a checked span fills")
    add("--overwrite-source", action="store_true", help="allow OUT to be the source itself")
    add("--jobs", type=int, metavar="N", help="how many files at a time; default: one for each core")


def run(arguments: argparse.Namespace, **prediction: Any) -> int:
    inputs, output = arguments.inputs, Path(arguments.output)
    to_folder = (
        len(inputs) > 1 or inputs[0].is_dir() or output.is_dir() or arguments.output.endswith(("/", "\\"))
    )
    chosen = Format(arguments.format) if arguments.format else Format.TEI if to_folder else format_for(output)
    targets = targets_in(output, inputs, chosen.suffix) if to_folder else {inputs[0]: output}
    for folder in {target.parent for target in targets.values()} if to_folder else ():
        with naming_file(folder, "created"):
            folder.mkdir(parents=True, exist_ok=True)
    conversion = Conversion(
        ExportOptions(chosen, arguments.reviewed_only, arguments.on_elements),
        kind=arguments.kind and Kind(arguments.kind),
        matrix=arguments.matrix,
        overwrite_source=arguments.overwrite_source,
        **prediction,
    )
    failures = 0
    for done, (source, notices, error) in enumerate(convert_all(targets, conversion, arguments.jobs), 1):
        failures += bool(error)
        lines = [f"antiqua: {error}"] if error else [f"{source}: {notice}" for notice in notices]
        for line in lines + ([f"[{done}/{len(targets)}] {source}"] if to_folder and not error else []):
            print(line, file=sys.stderr)
    if failures and len(targets) > 1:
        print(f"antiqua: {failures} of {len(targets)} files could not be written", file=sys.stderr)
    return int(failures > 0)
