"""Run the benchmarks, each in a process of its own: python -m tests.benchmarks [NAME...]"""

import subprocess
import sys

from tests.shared_data import DATA

NAMES = (
    *("language", "round_trip", "window", "entries", "dictionary", "thorough", "grouping"),
    *("annotator", "audit", "forecast", "corpus", "carry_over", "kills", "limits"),
)

if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit(f"The benchmarks need the books and gold labels. Set ANTIQUA_DATA; {DATA} is no folder.")
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
    runs = [
        subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]) for name in sys.argv[1:] or NAMES
    ]
    sys.exit(any(run.returncode for run in runs))
