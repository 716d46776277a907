"""The build backend for installing from this folder.

It is Hatchling, but run from the root of the checkout, which has the Go source and the project's description.
"""

import os
from pathlib import Path

from hatchling.build import *  # noqa: F403

os.chdir(Path(__file__).resolve().parents[1])
