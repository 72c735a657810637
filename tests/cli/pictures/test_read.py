import cv2
import pytest
from PIL import Image

from models.render.tables.stage import BACK, Laid
from tests.support.chips import picture, row
from tests.support.staging import lines, run, save, showdown_picture, stage, unordered


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    return save(showdown_picture(extra=[Laid(BACK, 330, 100)]), tmp_path_factory.mktemp("photo") / "table.jpg")


def test_json_has_a_line_for_each_image_in_the_order_given(photo, tmp_path):
    one = save(stage().frame([Laid("Td", -200, 100, 2)], []), tmp_path / "één kaart.png")
    first, second = lines(run("read", "--json", one, photo))
    (card,) = first["cards"]
    assert (first["file"], card["card"], first["unsure"]) == (str(one), "Td", [])
    assert card["confidence"] > 0.9
    assert abs(card["x"] - 480) < 80 > abs(card["y"] - 610)
    assert (len(second["cards"]), len(second["face_down"])) == (9, 1)


def test_chips_are_listed_with_no_card_in_the_picture(tmp_path):
    photo = save(picture(row("red", "red", "blue")), tmp_path / "chips.png")
    (line,) = lines(run("read", "--json", photo))
    assert [(each["colour"], each["count"]) for each in line["chips"]] == [("red", 1), ("red", 1), ("blue", 1)]
    assert (line["chips"][2]["x"], line["chips"][2]["y"]) == pytest.approx((357, 160), abs=4)
    assert "2 red" in run("read", photo).stdout


def test_the_rotation_tag_is_honoured(photo, tmp_path):
    with Image.open(photo) as image:
        tags = image.getexif()
        tags[0x0112] = 6
        image.rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=tags, quality=95)
    upright, tagged = lines(run("read", "--json", photo, tmp_path / "phone.jpg"))
    assert [card["card"] for card in tagged["cards"]] == [card["card"] for card in upright["cards"]]
    assert tagged["face_down"][0] == pytest.approx(upright["face_down"][0], abs=5)


@pytest.mark.parametrize(("mode", "suffix"), [("RGBA", "png"), ("P", "png"), ("CMYK", "jpg"), ("RGB", "webp")])
def test_other_ways_of_saving_read_the_same(photo, tmp_path, mode, suffix):
    with Image.open(photo) as image:
        image.convert(mode).save(tmp_path / f"other.{suffix}")
    clean, other = lines(run("read", "--json", photo, tmp_path / f"other.{suffix}"))
    assert {card["card"] for card in other["cards"]} == {card["card"] for card in clean["cards"]}


def test_a_16_bit_grey_png_is_read(photo, tmp_path):
    grey = cv2.imread(str(photo), cv2.IMREAD_GRAYSCALE).astype("uint16") * 257
    clean, deep = lines(run("read", "--json", photo, save(grey, tmp_path / "deep.png")))
    assert {card["card"] for card in deep["cards"] + deep["unsure"]} == {card["card"] for card in clean["cards"]}


def huge(path, _):
    Image.new("1", (10_001, 10_000)).save(path, "PNG")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path, _: None, "no such file"),
        (lambda path, _: path.mkdir(), "is a directory"),
        (lambda path, _: path.touch(), "empty"),
        (lambda path, _: path.write_text("As Kd"), "not an image"),
        (lambda path, whole: path.write_bytes(whole[: len(whole) // 2]), "truncated"),
        (huge, "100 megapixels"),
    ],
)
def test_a_bad_file_is_named_and_loses_no_other(photo, tmp_path, make, cause):
    make(tmp_path / "bad.jpg", photo.read_bytes())
    result = run("read", "--json", tmp_path / "bad.jpg", photo)
    assert (result.exit_code, [line["file"] for line in lines(result)]) == (2, [str(photo)])
    assert "bad.jpg" in result.stderr
    assert cause in result.stderr


def test_annotating_never_writes_over_a_picture(photo, tmp_path):
    original = save(cv2.imread(str(photo)), tmp_path / "table.jpg")
    before = original.read_bytes()
    assert run("read", original, photo, "--annotate", tmp_path).exit_code == 0
    assert original.read_bytes() == before
    for name in ("table-2.jpg", "table-3.jpg"):
        assert (cv2.absdiff(cv2.imread(str(tmp_path / name)), cv2.imread(str(original))) > 100).sum() > 5000


def test_a_photo_gives_the_winner_and_the_split(photo):
    (line,) = lines(run("showdown", "--game", "holdem", "--photo", photo, "--pot", "12", "--json"))
    assert line["board"] == ["Ks", "9d", "4c", "4h", "2s"]
    assert unordered(line["hands"].values()) == unordered([["Ah", "Kd"], ["Kc", "Qh"]])
    assert (set(line["hands"]["Seat 1"]), line["payouts"]) == ({"Ah", "Kd"}, {"Seat 1": "12"})


@pytest.mark.parametrize(
    ("board", "hands", "why"),
    [
        ("Ks 9d 4c 4h 2s", ("Ah Kd", "Ks Qh"), "Ks is on the table twice"),
        ("Ks 9d 4c 4h 2s", ("Ah Kd", "Kc Qh 3d"), "has 1 card"),
        ("Ks 9d 4c 4h 2s", ("Ah Kd 3c 5d", "Kc Qh 7s 7h"), "Is that the right game?"),
        ("Ks 9d 4c", ("Ah Kd", "Kc Qh", "7s 7h"), "in a row"),
        ("Ks 9d 4c 4h 2s", ("Ah Kd", "Jk Qh"), "joker"),
    ],
)
def test_a_photo_in_doubt_names_no_winner_and_says_why(tmp_path, board, hands, why):
    result = run("showdown", "--game", "holdem", "--photo", save(showdown_picture(board, hands), tmp_path / "a.jpg"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert why in result.stderr
