"""Fetching the manifest's files into the cache: checked by digest, written atomically."""

import hashlib
import io
import subprocess
import tarfile
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from threading import Event

import requests
import tenacity
from tqdm import tqdm

from nearfar.data.manifest import File, files_of, folder_of
from nearfar.data.sources import Progress, SourceError, mirror, origin, transfer
from nearfar.paths import replacing

WORKERS = 8
ATTEMPTS = 5
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 120  # seconds; the pause doubles unless the server names one
MOST_FAILURES = 16  # with this many, the fault lies with the network and not with a file


class DownloadError(OSError):
    """A file is not in the cache and could not be fetched."""


class NotFetchedError(DownloadError):
    """A public benchmark is missing. Only `nearfar data fetch`, which shows its terms, gets it."""


def is_intact(file: File) -> bool:
    """Whether the cache holds the file with the manifest's digest."""
    return file.path.is_file() and sha256_of(file.path) == file.sha256


def fetch(file: File) -> Path:
    """The file's path in the cache, downloading it if it is missing or damaged."""
    fetch_all([file])
    return file.path


def fetch_one(data_set: str, prefix: str = "") -> Path:
    """The one file of a set whose name starts with `prefix`."""
    (file,) = (file for file in files_of(data_set) if file.name.startswith(prefix))
    return fetch(file)


def fetch_folder(data_set: str) -> Path:
    """The folder that holds all files of a set."""
    fetch_all(files_of(data_set))
    return folder_of(data_set)


def fetch_all(files: Sequence[File], terms_shown: bool = False) -> None:
    """Get the missing and damaged files, several at a time, with a progress bar on a terminal.

    Each file is kept as soon as it is whole, and one failure does not stop the others. A public
    benchmark needs `terms_shown`, unless it is only copied from the mirror.
    """
    missing = [file for file in files if not is_intact(file)]
    if not missing:
        return
    for file in missing:
        if file.benchmark and not terms_shown and not mirror():
            raise NotFetchedError(
                f"{file.data_set} is a public benchmark with terms of its own, and the cache has "
                f"no intact {file.name}. Run: nearfar data fetch {file.data_set}"
            )
    failures: list[DownloadError] = []
    stop = Event()
    size = sum(file.size for file in missing)
    bar = tqdm(None, missing[0].data_set, size, False, unit="B", unit_scale=True, disable=None)

    def work(file: File) -> None:
        try:
            if not stop.is_set() and len(failures) < MOST_FAILURES:
                _download(file, bar.update, stop)
        except DownloadError as error:
            failures.append(error)

    with bar, ThreadPoolExecutor(WORKERS) as pool:
        try:
            list(pool.map(work, missing))
        finally:
            stop.set()  # after Ctrl-C, ends the transfers and pauses in progress
    if failures:
        left = sum(not is_intact(file) for file in missing)
        rest = f"\n{left:,} of {len(files):,} files are still missing. The others are kept."
        raise DownloadError("\n".join(map(str, failures[:3])) + (rest if len(files) > 1 else ""))


def debian_member(package: Path, member: str) -> bytes:
    """The bytes of one file inside a Debian package."""
    unpacked = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", package])
    with tarfile.open(fileobj=io.BytesIO(unpacked)) as archive:
        content = archive.extractfile(f"./{member}")
        assert content is not None
        return content.read()


def sha256_of(path: Path) -> str:
    """A file's digest, as the manifest gives it."""
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _download(file: File, progress: Progress, stop: Event) -> None:
    received = 0

    def arrived(count: int) -> None:
        nonlocal received
        if stop.is_set():
            raise CancelledError
        received += count
        progress(count)

    def attempt() -> None:
        arrived(-received)
        with replacing(file.path) as scratch:
            transfer(file, scratch, arrived)
            if sha256_of(scratch) != file.sha256:
                raise SourceError("it has the wrong digest")

    retrying = tenacity.Retrying(
        sleep=stop.wait,  # type: ignore[arg-type]
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=_pause,
        retry=tenacity.retry_if_exception(_may_pass),
        reraise=True,
    )
    try:
        retrying(attempt)
    except Exception as error:
        raise DownloadError(
            f"Could not fetch {file.name} from {origin(file)} ({_cause(error)}). Try again, or "
            f"get the file elsewhere ({file.size:,} bytes, sha256 {file.sha256}) and put it at "
            f"{file.path}"
        ) from None
    progress(file.size - received)


def _response(error: BaseException | None) -> requests.Response | None:
    return error.response if isinstance(error, requests.HTTPError) else None


def _may_pass(error: BaseException) -> bool:
    """Broken connections, rate limits and a server's own faults are worth another attempt."""
    if (response := _response(error)) is not None:
        return response.status_code == 429 or response.status_code >= 500
    return isinstance(error, requests.RequestException)


def _pause(state: tenacity.RetryCallState) -> float:
    response = _response(state.outcome.exception() if state.outcome else None)
    asked = "" if response is None else response.headers.get("Retry-After", "")
    seconds = int(asked) if asked.isdecimal() else FIRST_PAUSE * 2 ** (state.attempt_number - 1)
    return min(seconds, LONGEST_PAUSE)


def _cause(error: Exception) -> str:
    """A library's own text is left out: it may quote an index's address with its password."""
    if (response := _response(error)) is not None:
        return f"the server answered {response.status_code}"
    if isinstance(error, SourceError):
        return str(error)
    if isinstance(error, OSError) and error.strerror and not _may_pass(error):
        return error.strerror
    return f"{type(error).__name__}; check the network"
