"""Set up if need be, then run `antiqua` with the arguments given: python3 -m build_scripts.start [FILE]"""

import subprocess
import sys

from build_scripts.environment import PROGRAMS, prepare

if __name__ == "__main__":
    prepare()
    sys.exit(subprocess.run([PROGRAMS / "antiqua", *sys.argv[1:]]).returncode)
