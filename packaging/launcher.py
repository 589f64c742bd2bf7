"""Where both frozen programs begin. Its name tells each which it is."""

import sys
from pathlib import Path

from assistant.runtime.processes import run_child_if_asked

sys.argv[0] = sys.executable  # a script's is its path, but a program's is whatever was typed
run_child_if_asked()
if Path(sys.executable).stem.lower().endswith("-gui"):
    from assistant.cli.gui import main
else:
    from assistant.cli import main
main()
