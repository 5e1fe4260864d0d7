"""Kill an editing process 200 times at random moments, and count what was lost."""

import random
import tempfile
from pathlib import Path

from tests.benchmarks.support import print_table
from tests.invented import tei
from tests.killing import WORDS, kill_while_editing

KILLS = 200
KILLS_A_BOOK = 4  # so that many fall while the project is being created


def main():
    moments, lost, edits = random.Random(0), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(KILLS // KILLS_A_BOOK):
            book = Path(folder, f"{number}.xml")
            book.write_text(tei(f"<p>Buch{number} {'wort ' * WORDS}</p>"))
            for _ in range(KILLS_A_BOOK):
                finished, found = kill_while_editing(book, moments.random() ** 2 / 10)
                lost += max(finished - found, 0)
            edits += found
    print_table(
        "Kills", ["kills, each reopened", "edits made", "finished edits lost"], [[KILLS, edits, lost]]
    )


if __name__ == "__main__":
    main()
