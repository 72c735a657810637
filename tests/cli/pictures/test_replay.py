import re
import shutil
import struct
import tarfile
from pathlib import Path

import pytest

from models.demo import write_video
from tableside.cli.pictures import recorded
from tableside.devices.recording.recordings import open_recording
from tests.follow.games.test_other_games import FACING, SET, set_rows
from tests.follow.scenes import Felt
from tests.support.staging import dealer, lines, run, save, save_frames, unordered


@pytest.fixture(scope="module")
def dealt():
    hands = dealer()
    hands.deal()
    hands.show("Bo", "Th 3d", rest=1)  # A flash, as Bo folds.
    hands.fold("Bo")
    for cards in ("Qs 7d 2c", "Jh", "4s"):
        hands.street(cards)
    hands.wait(6, (-100, 0, -1.5))  # An arm rests on the board.
    hands.show("Ann", "Ah Qd")
    hands.show("Cy", "Kc Jc")
    hands.clear()
    hands.deal()
    hands.street("Tc Jd 3s")
    hands.street("Qh", burn=False)
    hands.street("6c")
    for name, cards in {"Ann": "As Kd", "Bo": "Qs Qc", "Di": "Ad Kh"}.items():
        hands.show(name, cards)
    return hands


@pytest.fixture(scope="module")
def folder(dealt, tmp_path_factory):
    return save_frames(dealt, tmp_path_factory.mktemp("frames"))


@pytest.fixture(scope="module")
def replayed(folder):
    return run("replay", folder, "--json")


def winning_hands(result):
    return [unordered(line["hands"][name] for name in line["shares"]) for line in lines(result)]


def test_two_hands_in_a_row(replayed):
    first, second = lines(replayed)
    assert first["board"] == ["Qs", "7d", "2c", "Jh", "4s"]
    assert (first["hands"], first["shares"]) == ({"Ann": ["Ah", "Qd"], "Cy": ["Kc", "Jc"]}, {"Ann": "1"})
    assert second["shares"] == {"Ann": "1/2", "Di": "1/2"}
    assert [[alert["kind"] for alert in line["alerts"]] for line in (first, second)] == [[], ["missed-burn"]]


def test_burns_anywhere_and_frames_whose_numbers_wrap_give_the_same_hands(dealt, folder, replayed, tmp_path):
    for n in range(len(dealt.frames)):
        (tmp_path / f"IMG_{(9980 + n) % 9999 + 1:04}.JPG").symlink_to(folder / f"frame{n}.jpg")
    (tmp_path / "recording.toml").write_text(re.sub(r"burn = .*", 'burn = "Anywhere"', dealt.marks(2)))
    assert lines(run("replay", tmp_path, "--json")) == lines(replayed)


def test_the_flashed_cards_appear_nowhere(replayed):
    assert '"Th"' not in replayed.output
    assert "3d" not in replayed.output


def test_a_video_with_nothing_marked_gives_the_same_winners(dealt, replayed, tmp_path):
    write_video(tmp_path / "night.mp4", [frame for frame in dealt.frames for _ in range(3)], 6)
    result = run("replay", tmp_path / "night.mp4", "--json")
    assert winning_hands(result) == winning_hands(replayed)
    assert list(lines(result)[0]["shares"]) == ["Seat 1"]


def test_stray_files_are_ignored_and_a_damaged_frame_loses_nothing(dealt, folder, replayed, tmp_path):
    messy = shutil.copytree(folder, tmp_path / "messy")
    for name in ("notes.txt", "._frame3.jpg", "Thumbs.db", "cover.jpg", "logo2.jpg"):
        (messy / name).write_text("not a frame")
    save(dealt.frames[-1][::4, ::4], messy / "frame10 (small).png")
    (messy / "old.jpg").mkdir()
    result = run("replay", messy, "--json")
    assert (result.exit_code, result.output) == (0, replayed.output)

    (messy / "frame1.jpg").write_bytes((folder / "frame1.jpg").read_bytes()[:3000])
    result = run("replay", messy, "--json")
    assert (result.exit_code, result.stdout) == (2, replayed.stdout)
    assert "frame1.jpg: the image is truncated" in result.stderr


def test_open_face_is_printed_as_points():
    felt = Felt("ofc", FACING)
    for name, rows in SET.items():
        set_rows(felt, name, rows)
    table = felt.take()
    line = recorded.hand_json(table.play)
    assert (sorted(line["points"].values()), line["alerts"], "shares" in line) == ([-13, 13], [], False)
    words = recorded._in_words(table.play)
    assert all(f"{name} {points:+}" in words for name, points in line["points"].items())
    assert "board" not in words


def test_a_recording_that_starts_at_the_showdown(dealt, tmp_path):
    for n in range(3):
        save(dealt.frames[-1], tmp_path / f"{n}.jpg")
    assert "split: ace-high straight" in run("replay", tmp_path).stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.mp4", None, "no such file"),
        ("empty.mp4", b"", "empty"),
        ("broken.mp4", b"\0\0\0\x18ftypmp42" + bytes(99), "not a video"),
        ("notes.txt", b"Ann owes Bo 20\n" * 999, "not a video"),
    ],
)
def test_what_is_not_a_recording(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = run("replay", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("fsp = 2", "fsp"),
        ("fps = 0", "fps"),
        ('blinds = ["five", "ten"]', "not an amount"),
        ("[chips]\nred = 0", "chips.red"),
        ('burn = "nowhere"', 'or "anywhere"'),
        ("board = [640, 360]", "board"),
        ('game = "snap"', "snap"),
        ("seats = [", "recording.toml"),
        ('[[seats]]\nname = "Ann"\nat = [0, 0]\n[[seats]]\nname = "ann"\nat = [1, 1]', "same name"),
    ],
)
def test_a_bad_recording_toml_is_named(dealt, tmp_path, marks, cause):
    save(dealt.frames[0], tmp_path / "1.jpg")
    (tmp_path / "recording.toml").write_text(marks)
    result = run("replay", tmp_path)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_phones_video_is_turned_upright(dealt, tmp_path):
    write_video(path := tmp_path / "phone.mp4", dealt.frames[:2], 2)
    data = path.read_bytes()
    matrix = data.index(b"tkhd") + 44
    quarter_turn = struct.pack(">9i", 0, 2**16, 0, -(2**16), 0, 0, 0, 0, 2**30)
    path.write_bytes(data[:matrix] + quarter_turn + data[matrix + len(quarter_turn) :])
    height, width, _ = dealt.frames[0].shape
    assert next(open_recording(path).frames(print)).picture().shape == (width, height, 3)


def test_a_downloaded_tar_is_read_as_its_folder_and_nothing_lands_outside_it(dealt, tmp_path):
    save(dealt.frames[0], frame := tmp_path / "0.jpg")
    (tmp_path / "1.jpg").hardlink_to(frame)
    (tmp_path / "recording.toml").write_text('blinds = [0.1, "5c"]\n[chips]\nWhite = "0,05"')
    with tarfile.open(path := tmp_path / "take.tar", "w") as archive:
        for name in ("recording.toml", "0.jpg", "1.jpg"):
            archive.add(tmp_path / name, f"../take/{name}")
    recording = open_recording(path)
    assert [each.at for each in recording.frames(print)] == [0, 0.5]
    assert {file.parent for file in recording.files} == {Path(recording.unpacked.name)}
    prices = recorded.marked_table(recording.info, None, None).play.opened.prices
    assert (prices.blinds, prices.worth([("white", 3)])) == ((5, 10), 15)
    recording.unpacked.cleanup()

    path.write_bytes(path.read_bytes()[:6000])
    result = run("replay", path)
    assert (result.exit_code, "truncated" in result.stderr) == (2, True)
