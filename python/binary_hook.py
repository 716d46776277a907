"""Puts the wordkin command into the wheel.

The command is normally compiled from the checkout. scripts/release has compiled it already, so it sets
WORDKIN_RELEASE to the folder that holds the binary, and WORDKIN_PLATFORM to the wheel's platform tag.
"""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class BinaryHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters differ between releases
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if release := os.environ.get("WORDKIN_RELEASE"):
            [binary] = Path(release).glob("wordkin*")
            platform = os.environ["WORDKIN_PLATFORM"]
            build_data["extra_metadata"][f"{release}/THIRD-PARTY-LICENSES"] = "THIRD-PARTY-LICENSES"
        else:
            binary, platform = self._compile(), next(iter(platform_tags()))
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        if version != "editable":
            build_data["force_include"][str(binary)] = f"wordkin/bin/{binary.name}"

    def _compile(self) -> Path:
        """Compiles the command into the package's source folder, so that an editable install finds it too."""
        go = shutil.which("go")
        if not go:
            raise SystemExit("wordkin is compiled with Go, which is not on PATH. Install Go, or a wheel of a release.")
        binary = Path(self.root, "python/wordkin/bin", "wordkin.exe" if os.name == "nt" else "wordkin")
        link_flags = f"-s -w -X main.version={self.metadata.version}"
        subprocess.run(
            [go, "build", "-trimpath", "-buildvcs=false", "-ldflags", link_flags, "-o", binary, "./cmd/wordkin"],
            cwd=self.root,
            env={**os.environ, "CGO_ENABLED": "0", "GOOS": "", "GOARCH": ""},
            check=True,
        )
        return binary
