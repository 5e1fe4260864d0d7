"""Train a dictionary model on corrected entries. Use it with `antiqua tag --model`."""

import argparse
import sys
from pathlib import Path

from app.operations.opening import open_documents
from app.operations.progress_lines import progress_printer
from app.operations.tagging import apply_prediction, entry_layout
from corpus_io import readers
from corpus_io.document import Document, Kind
from corpus_io.errors import file_error
from corpus_io.layer import LANGUAGE, STRUCTURE
from models.dictionary import tagger
from models.dictionary.learnt import GAP


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL", help="the file to write")


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", nargs="+", type=Path, metavar="GOLD", help="span JSONL, TEI or a project")
    parser.add_argument(
        "--recipe", choices=tagger.RECIPES, default=tagger.RECIPES[0], help="default: %(default)s"
    )
    parser.add_argument(
        "--text",
        type=Path,
        action="append",
        default=[],
        metavar="UNLABELLED",
        help="more text of the same dictionary; any labels in it are ignored",
    )
    parser.add_argument(
        "--word-list",
        type=_word_list,
        action="append",
        default=[],
        metavar="CODE=FILE",
        help="a text file of words in one language",
    )


def _word_list(argument: str) -> tuple[str, Path]:
    code, _, path = argument.partition("=")
    if not code or not path:
        raise argparse.ArgumentTypeError(f'"{argument}" is not of the form CODE=FILE, such as la=latin.txt')
    return code, Path(path)


def _dictionaries(paths: list[Path]) -> list[Document]:
    return [document for path in paths for document in open_documents(path, Kind.DICTIONARY)]


def read_inputs(arguments: argparse.Namespace) -> tuple[list[Document], list[Document]]:
    """The gold, with the word lists in its settings, and the unlabelled text."""
    gold = _dictionaries(arguments.gold)
    for code, path in arguments.word_list:
        lists = gold[0].settings.get("word_lists") or {}
        gold[0].settings["word_lists"] = {
            **lists,
            code: [*lists.get(code, ()), *readers.read(path).text.split()],
        }
    unlabelled = _dictionaries(arguments.text)
    for document in unlabelled if arguments.recipe == "thorough" else ():  # it practises on whole entries
        for runs in entry_layout(document):
            apply_prediction(document, runs)
    return gold, unlabelled


def run(arguments: argparse.Namespace) -> None:
    inputs = [*arguments.gold, *arguments.text, *(path for _, path in arguments.word_list)]
    gold, unlabelled = read_inputs(arguments)
    if arguments.output.exists() and any(arguments.output.samefile(path) for path in inputs):
        raise file_error(arguments.output, "is an input, and the model would replace it")
    model = tagger.train(gold, arguments.recipe, unlabelled, progress_printer())
    tagger.save_model(model, arguments.output)
    for layer in (LANGUAGE, STRUCTURE):
        labeller = model.labellers.get(layer)
        learnt = (
            ", ".join(sorted(set(labeller.labels) - {GAP}))
            if labeller
            else "no labels given, so the starter model's are used"
        )
        print(f"{layer}: {learnt}", file=sys.stderr)
    print(f"Wrote {arguments.output}", file=sys.stderr)
