"""Set up if need be, then run the linters and the tests: python3 -m build_scripts.check"""

import subprocess
import sys

from build_scripts.environment import PROGRAMS, ROOT, prepare

CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("lint-imports", "--no-logo"),
    ("mypy",),
    ("pytest", "-q", "-n", "auto", "--maxprocesses", "4"),
)


def main() -> int:
    prepare("test")
    failed = [
        " ".join(check)
        for check in CHECKS
        if subprocess.run([PROGRAMS / check[0], *check[1:]], cwd=ROOT).returncode
    ]
    if failed:
        print(f"Failed: {'; '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
