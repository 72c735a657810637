"""Recordings: a video, or frames in a folder or a tar file. Each may have a `recording.toml`."""

import math
import re
import tarfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import av
from av.container import InputContainer
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from tableside.devices.frames import FRAME_GAP, Frame, load_frame
from tableside.devices.pictures import SUFFIXES, BadPicture, check_size, picture_size
from tableside.devices.video import decoded, video_frame
from tableside.errors import TablesideError
from tableside.marks import Marks, SeatMark
from tableside.poker.money import parse_amount
from tableside.poker.toml import parse_toml
from tableside.textfiles import read_text

_Fraction = Annotated[float, Field(ge=0, le=1)]
_Point = tuple[_Fraction, _Fraction]


def _amount(typed: object) -> Decimal:
    try:
        return parse_amount(str(typed))
    except TablesideError as error:
        raise ValueError(str(error).rstrip(".")) from error


_Amount = Annotated[Decimal, BeforeValidator(_amount), Field(gt=0)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class SeatInfo(_Strict):
    name: str = Field(min_length=1, max_length=24)
    at: _Point


class RecordingInfo(_Strict):
    """What `recording.toml` says."""

    game: str | None = None
    fps: float = Field(default=2, ge=0.01, le=240)
    board: _Point | None = None
    burn: _Point | Literal["anywhere"] | None = None
    seats: tuple[SeatInfo, ...] = Field(default=(), max_length=10)
    blinds: tuple[_Amount, _Amount] | None = None
    chips: dict[str, _Amount] | None = Field(default=None, max_length=11)  # What each colour is worth.

    @property
    def marks(self) -> Marks:
        return Marks(tuple(SeatMark(seat.name, seat.at) for seat in self.seats), self.board, self.burn)

    @field_validator("burn", mode="before")
    @classmethod
    def _any_letter_case(cls, burn: object) -> object:
        if isinstance(burn, str) and burn.strip().lower() != "anywhere":
            raise ValueError('give a place such as [0.5, 0.3], or "anywhere"')
        return "anywhere" if isinstance(burn, str) else burn

    @field_validator("blinds")
    @classmethod
    def _small_blind_first(cls, blinds: tuple[Decimal, Decimal]) -> tuple[Decimal, Decimal]:
        return min(blinds), max(blinds)

    @field_validator("seats")
    @classmethod
    def _names_differ(cls, seats: tuple[SeatInfo, ...]) -> tuple[SeatInfo, ...]:
        if len({seat.name.casefold() for seat in seats}) < len(seats):
            raise ValueError("two seats have the same name")
        return seats


class BadRecording(TablesideError):
    pass


@dataclass(frozen=True)
class Recording:
    path: Path
    info: RecordingInfo
    files: tuple[Path, ...]  # Empty for a video.
    seconds: float
    size: tuple[int, int] = (0, 0)  # Of each file, as it is stored.
    unpacked: "TemporaryDirectory[str] | None" = field(default=None, compare=False)  # It goes when this does.

    def frames(self, on_damage: Callable[[TablesideError], None]) -> Iterator[Frame]:
        """Damage is reported and passed over, so that it loses nothing but itself."""
        return self._stills(on_damage) if self.files else self._video(on_damage)

    def _stills(self, on_damage: Callable[[TablesideError], None]) -> Iterator[Frame]:
        for n in range(0, len(self.files), math.ceil(FRAME_GAP * self.info.fps)):
            try:
                yield load_frame(self.files[n], self.size, n / self.info.fps)
            except BadPicture as error:
                on_damage(error)

    def _video(self, on_damage: Callable[[TablesideError], None]) -> Iterator[Frame]:
        at = next_at = due = 0.0
        with _open_video(self.path) as video:
            stream = video.streams.video[0]
            fps, start = float(stream.guessed_rate or self.info.fps), None
            # With frames to pass over, decoding is most of the work.
            stream.thread_type = "AUTO" if fps * FRAME_GAP > 1 else "NONE"
            for frame in decoded(video):
                # A raw H.264 stream, as rpicam-vid writes, has no times of its own.
                start = frame.time if start is None else start
                at = next_at if frame.pts is None else frame.time - start
                next_at = at + 1 / fps
                if at >= due:
                    due = at + FRAME_GAP
                    check_size(str(self.path), frame.width, frame.height)
                    yield video_frame(frame, at)
        if not due:
            on_damage(BadRecording(f"{self.path}: the video has no frame that can be read."))
        elif at < 0.9 * self.seconds - 2:
            on_damage(BadRecording(f"{self.path}: the video is truncated, at {at:.0f} of {self.seconds:.0f} seconds."))


def open_recording(path: Path) -> Recording:
    try:
        if path.is_dir():
            info, (files, size) = read_info(path), _frame_files(path)
            return Recording(path, info, files, len(files) / info.fps, size)
        if not path.stat().st_size:
            raise BadRecording(f"{path}: the file is empty.")
        if _is_tar(path):
            return _unpacked(path)
    except OSError as error:
        raise BadRecording(f"{path}: {str(error.strerror).lower()}.") from error
    if picture_size(path):
        raise BadRecording(f"{path} is one picture, not a recording. Try `tableside showdown --photo`.")
    with _open_video(path) as video:
        stream = video.streams.video[0]
        seconds = (
            stream.frames / stream.average_rate
            if stream.frames and stream.average_rate
            else (video.duration or 0) / 1e6
        )
    return Recording(path, read_info(path.parent), (), float(seconds))


def _is_tar(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() == ".tar" or file.read(262).endswith(b"ustar")


def _unpacked(path: Path) -> Recording:
    """Only plain files and links between them are taken, each under its last name, so nothing lands elsewhere."""
    unpacked = TemporaryDirectory(prefix="tableside-")
    folder = Path(unpacked.name)

    def inside(name: str) -> Path:
        return folder / re.split(r"[/\\:]", name)[-1]

    try:
        with tarfile.open(path, "r:") as archive:
            for member in archive:
                file = inside(member.name)
                if member.type == tarfile.REGTYPE and (data := archive.extractfile(member)):
                    with file.open("xb") as copy:
                        copyfileobj(data, copy)
                elif member.islnk():
                    file.hardlink_to(inside(member.linkname))
        return replace(open_recording(folder), path=path, unpacked=unpacked)
    except (tarfile.TarError, OSError, BadRecording) as error:
        unpacked.cleanup()
        if isinstance(error, BadRecording):
            raise BadRecording(str(error).replace(str(folder), str(path))) from error
        if isinstance(error, FileExistsError):
            raise BadRecording(f"{path}: it holds more than one recording. Unpack it, and name a folder.") from error
        why = error.strerror if isinstance(error, OSError) else "it is truncated or damaged"
        raise BadRecording(f"{path} cannot be unpacked: {why}.") from error


def _open_video(path: Path) -> InputContainer:
    with suppress(av.FFmpegError), ExitStack() as opened:
        video = opened.enter_context(av.open(str(path.absolute()), metadata_errors="ignore"))
        codec = next((stream.codec_context for stream in video.streams.video), None)
        # FFmpeg would play a text file as a picture of its text.
        if codec and codec.name != "ansi":
            check_size(str(path), codec.width, codec.height)
            opened.pop_all()
            return video
    raise BadRecording(f"{path}: not a video that can be read, or a truncated one.")


def _frame_files(folder: Path) -> tuple[tuple[Path, ...], tuple[int, int]]:
    """In natural order, with their size. Among numbered pictures, one with no number or of another size is a stray."""
    files = [
        file for file in folder.iterdir() if file.suffix.lower() in SUFFIXES and file.name[0] != "." and file.is_file()
    ]
    numbered = [file for file in files if re.search(r"\d", file.stem)]
    sizes = {file: picture_size(file) for file in (numbered if 2 * len(numbered) >= len(files) else files)}
    if not any(sizes.values()):
        raise BadRecording(f"{folder}: the folder holds no pictures. For a video, name the file itself.")
    ((usual, _),) = Counter(filter(None, sizes.values())).most_common(1)

    def natural(file: Path) -> list[str | int]:
        return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", file.stem.lower()))]

    frames = [file for file, size in sizes.items() if size == usual]
    # An unreadable file is a damaged frame, and worth a message, only if it is named like the others.
    series = {tuple(natural(file)[::2]) for file in frames}
    frames += [file for file, size in sizes.items() if not size and tuple(natural(file)[::2]) in series]
    return _unwrapped(sorted(frames, key=natural)), usual


def _unwrapped(files: list[Path]) -> tuple[Path, ...]:
    """A camera counts up to IMG_9999 and goes on from IMG_0001. Then the longest gap is the one in the middle."""
    counters = [re.findall(r"\d+", file.stem)[-1:] for file in files]
    digits = {len(counter[0]) if counter else 0 for counter in counters}
    if len(files) < 2 or len(digits) > 1 or min(digits) < 3:
        return tuple(files)
    numbers, period = [int(counter[0]) for counter in counters], 10 ** min(digits)
    gap, start = max((later - earlier, n) for n, (earlier, later) in enumerate(pairwise(numbers), 1))
    wraps = numbers == sorted(numbers) and gap > max(period / 2, numbers[0] + period - numbers[-1])
    return tuple(files[start:] + files[:start] if wraps else files)


def read_info(folder: Path) -> RecordingInfo:
    for path in folder.iterdir():
        if path.name.lower() == "recording.toml":
            try:
                return RecordingInfo.model_validate(parse_toml(read_text(path, most_megabytes=1)))
            except ValidationError as error:
                problems = (f"{'.'.join(map(str, found['loc']))}: {found['msg']}" for found in error.errors()[:10])
                raise BadRecording(f"{path}: {'; '.join(problems)}.") from error
            except TablesideError as error:
                raise BadRecording(f"{path}: {error}") from error
    return RecordingInfo()
