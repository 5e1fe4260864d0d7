"""Train the language tagger from the shared data."""

import argparse
import os
import sys
from pathlib import Path

import numpy as np
import torch

from corpus_io.errors import UserError
from models.language.model import SHIPPED
from models.training.language.export import export
from models.training.language.fit import fit
from models.training.language.gather import gather
from models.training.language.mixing import Mixer
from models.training.language.network import Tagger
from models.training.language.typefaces import label_prints


def main() -> None:
    parser = argparse.ArgumentParser("python -m models.training.language", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds training/ and books/")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED, help="default: the shipped model")
    parser.add_argument("--steps", type=int, default=2400)
    parser.add_argument("--batch", type=int, default=512, help="windows of text in a step")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    corpus = gather(arguments.data, np.random.default_rng(0))
    label_prints(corpus)
    torch.manual_seed(arguments.seed)
    tagger = Tagger()
    # A graphics card waits for its batches; a processor is better spent on the networks.
    workers = max((os.cpu_count() or 1) - 2, 0) if torch.cuda.is_available() else 0
    fit(
        tagger,
        Mixer(corpus),
        steps=arguments.steps,
        size=arguments.batch,
        workers=workers,
        seed=arguments.seed,
    )
    export(tagger, corpus, arguments.output)


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
