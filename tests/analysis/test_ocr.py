import io

import pytesseract
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from research.sponsorship.made_up_images import ORDINARY_TEXTS
from scoring.sponsorship import ocr
from scoring.sponsorship.garbled_text import is_disclosure
from scoring.sponsorship.image_frames import UnreadableImageError, grey_pictures
from scoring.sponsorship.lettering import find_lines

LINES = ["본 포스팅은 업체로부터", "제품을 제공받아 작성되었습니다."]


def blank(size, kind="PNG", mode="1"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind)
    return file.getvalue()


def test_a_banner_is_read_in_every_style(painter):
    readings = ocr.read_images([draw(LINES) for draw in painter.styles.values()])
    found = [style for style, read in zip(painter.styles, readings, strict=True) if is_disclosure(read.text)]
    assert found == list(painter.styles)


def test_ordinary_images_raise_no_alarm(painter):
    readings = ocr.read_images([painter.photo(), *map(painter.styles["plain"], ORDINARY_TEXTS)])
    assert "재난지원금" in "".join(reading.text for reading in readings)
    assert [reading.text for reading in readings if is_disclosure(reading.text)] == []


def test_the_command_gives_each_file_a_result_or_a_reason(cli, painter, tmp_path):
    banner = painter.styles["plain"](LINES)
    files = {
        "banner": banner,
        "cut": banner[:200],
        "empty": b"",
        "huge": blank((9000, 9000)),
        "dot": blank((1, 1)),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    rows = cli("ocr", *(tmp_path / name for name in files), "--format", "jsonl").rows
    assert [row["is_disclosure"] for row in rows] == [True, None, None, None, False]
    assert "제공받아" in rows[0]["text"].replace(" ", "")
    assert "damaged" in rows[1]["failure"]
    assert "50 megapixels" in rows[3]["failure"]


def test_reading_no_file_at_all_is_a_failure(cli, tmp_path):
    (tmp_path / "empty.png").touch()
    ran = cli("ocr", tmp_path / "empty.png")
    assert (ran.code, "empty.png: not an image" in ran.err) == (1, True)


def test_a_missing_file_is_named(cli, tmp_path):
    ran = cli("ocr", tmp_path / "absent.png")
    assert (ran.code, "absent.png is not a file" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("variable", "cause"), [("PATH", "not installed"), ("TESSDATA_PREFIX", "no Korean data")]
)
def test_missing_tesseract_gets_one_message(cli, painter, tmp_path, monkeypatch, variable, cause):
    (tmp_path / "banner.png").write_bytes(painter.styles["plain"](LINES))
    monkeypatch.setenv(variable, str(tmp_path))
    ran = cli("ocr", tmp_path / "banner.png")
    assert ran.code == 1
    assert cause in ran.err
    assert "tesseract-ocr-kor" in ran.err


def test_a_time_out_is_a_passing_failure(painter, monkeypatch):
    def time_out(*_, **__):
        raise RuntimeError("Tesseract process timeout")

    monkeypatch.setattr(pytesseract.pytesseract, "run_tesseract", time_out)
    failed, textless = ocr.read_images([painter.styles["plain"](LINES), blank((50, 50))])
    assert (failed.text, failed.is_passing, textless.text) == (None, True, "")


@given(
    st.sampled_from(["PNG", "GIF", "JPEG", "WEBP", "BMP", "TIFF"]), st.integers(0, 150), st.binary(max_size=4)
)
def test_a_damaged_file_is_read_or_refused(kind, at, damage):
    content = blank((40, 30), kind, "RGB")
    try:
        pictures = list(grey_pictures(content[:at] + damage + content[at + len(damage) :]))
    except UnreadableImageError as error:
        assert error.note["code"].startswith("analysis.image_failure.")
    else:
        assert all(line.ndim == 2 for picture in pictures for line in find_lines(picture))
        assert pictures


@pytest.mark.corpus
def test_real_banners_are_found(corpus):
    labels = dict(line.split(",") for line in (corpus / "banners" / "labels.csv").read_text().split()[1:])
    readings = ocr.read_images([(corpus / "banners" / file).read_bytes() for file in labels])
    found = [label for label, read in zip(labels.values(), readings, strict=True) if is_disclosure(read.text)]
    assert found.count("disclosure") >= 0.95 * list(labels.values()).count("disclosure")
    assert "not_disclosure" not in found
