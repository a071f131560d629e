"""The run folder: its format, its lock, and replacing results without losing any."""

import contextlib
import datetime
import itertools
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import filelock

from analysis.runs.files import DRAFT, write_atomically
from analysis.study.errors import StudyError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SUMMARY = "summary.csv"
VARIANTS = "variants.csv"
DISTRIBUTIONS = "distributions.parquet"
NOTEBOOK = "report.ipynb"
PAGE = "report.html"
BEST = "best.toml"

_LOCK = ".lock"
_HISTORY = "history"
_HARMLESS = (_LOCK, ".DS_Store", "Thumbs.db", "desktop.ini")
_UNFINISHED = {"program": "birdsim", "format_version": FORMAT_VERSION, "finished": False}

Manifest = dict[str, Any]


def _encoded(manifest: Manifest) -> bytes:
    return json.dumps(manifest, ensure_ascii=False, indent=1).encode()


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def home(self) -> Path:
        """Where the run was made. One in `history/` has its games, and its paths, from there."""
        parent = self.path.absolute().parent
        archived = parent.name == _HISTORY and (parent.parent / MANIFEST).is_file()
        return parent.parent if archived else self.path

    @property
    def games(self) -> Path:
        return self.home / "games"

    def _manifest(self) -> Manifest:
        path = self.path / MANIFEST
        if not path.is_file():
            raise StudyError(f"{self.path} is not a birdsim run: it has no {MANIFEST}.")
        try:
            manifest = json.loads(path.read_bytes())
        except ValueError as error:
            raise StudyError(
                f"{path} can't be read ({error}), so the folder is left alone."
            ) from None
        version = manifest.get("format_version") if isinstance(manifest, dict) else None
        if not isinstance(version, int) or manifest.get("program") != "birdsim":
            raise StudyError(f"{self.path} is not a birdsim run: its {MANIFEST} is another kind.")
        if version > FORMAT_VERSION:
            raise StudyError(
                f"{self.path} is in format {version}, written by a newer birdsim. This one reads"
                f" up to format {FORMAT_VERSION}. Upgrade birdsim to open it."
            )
        return manifest

    def manifest(self) -> Manifest:
        manifest = self._manifest()
        if not manifest.get("finished"):
            raise StudyError(f"the run in {self.path} was cut short. Run its study again.")
        return manifest

    def check_usable(self) -> None:
        """Refuse a folder that holds anything but a run."""
        if self.path.exists() and not self.path.is_dir():
            raise StudyError(f"{self.path} is a file. Give --out a new or empty folder.")
        entries = self.path.iterdir() if self.path.is_dir() else ()
        if any(entry.name not in _HARMLESS and entry.suffix != DRAFT for entry in entries):
            try:
                self._manifest()
            except StudyError as error:
                raise StudyError(f"{error} Give --out a new or empty folder.") from None

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Be the folder's only writer. The system frees the lock if the process dies."""
        self.check_usable()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / _LOCK, blocking=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise StudyError(f"another birdsim is writing to {self.path}. Let it finish.") from None
        try:
            for draft in self.path.glob(f".*{DRAFT}"):
                draft.unlink()
            if not (self.path / MANIFEST).exists():
                write_atomically({self.path / MANIFEST: _encoded(_UNFINISHED)})
            yield
        finally:
            lock.release()

    def publish(self, manifest: Manifest, files: Mapping[str, bytes]) -> Path | None:
        """Replace the results. Returns where earlier files went, if any had to make way."""
        manifest = _UNFINISHED | manifest | {"finished": True}
        earlier = self._manifest()
        changed = earlier.get("finished") and earlier["results"] != manifest["results"]
        # The tuner's answer is the designer's to edit, so it is never just written over.
        answer = {
            path.name: path.read_bytes() for path in self.path.glob("best*") if path.is_file()
        }
        differs = any(files.get(name, content) != content for name, content in answer.items())
        ours = [name for name in answer if name in files or name in earlier.get("answer", ())]
        manifest["answer"] = [name for name in files if name.startswith("best")]
        leaving = [NOTEBOOK, PAGE, *ours] if changed else ours if differs else []
        archive = self.archive(*leaving)
        # Marked unfinished in between, so that no kill pairs one study with another's numbers.
        write_atomically(
            {self.path / MANIFEST: _encoded(_UNFINISHED)},
            {self.path / name: content for name, content in files.items()},
            {self.path / MANIFEST: _encoded(manifest)},
        )
        return archive

    def archive(self, *names: str) -> Path | None:
        """Move these files to `history/`, with a copy of the results that they speak of."""
        present = [name for name in names if (self.path / name).exists()]
        if not present:
            return None
        stamp = datetime.datetime.now().strftime("%Y-%m-%d_%H%M%S")
        numbered = (f"{stamp}_{number}" for number in itertools.count(2))
        places = (self.path / _HISTORY / name for name in itertools.chain([stamp], numbered))
        archive = next(place for place in places if not place.exists())
        archive.mkdir(parents=True)
        for name in (MANIFEST, SUMMARY, VARIANTS, DISTRIBUTIONS):
            if (self.path / name).exists():
                shutil.copyfile(self.path / name, archive / name)
        for name in present:
            (self.path / name).rename(archive / name)
        return archive
