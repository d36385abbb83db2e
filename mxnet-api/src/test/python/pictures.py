"""Writes a picture of each kind, and lists the pixels that Pillow reads from it.

Usage: pictures.py FOLDER WIDTH HEIGHT. Each line of pixels.txt has a file's name, its upright
height and width, and the CRC-32 of its pixels as RGB and as gray.
"""

import struct
import sys
import zlib
from pathlib import Path

import numpy
from PIL import Image, ImageOps

ORIENTATION = 0x0112


def deep_png(samples: numpy.ndarray) -> bytes:
    """Pillow reads colours of 16 bits, and does not write them."""
    height, width, bands = samples.shape
    header = struct.pack(">IIB4B", width, height, 16, {2: 4, 3: 2, 4: 6}[bands], 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


def second_frame(first: Image.Image, options: dict[str, object]) -> list[Image.Image]:
    return [ImageOps.invert(first)] if "save_all" in options else []


def write_pictures(folder: Path, width: int, height: int) -> None:
    random = numpy.random.default_rng(0)
    patches = Image.fromarray(random.integers(0, 256, (3, 4, 4), dtype="uint8"))
    rgba = patches.resize((width, height))
    rgb, gray = rgba.convert("RGB"), rgba.convert("L")
    cmyk = Image.frombytes("CMYK", rgba.size, rgba.tobytes())
    palette = rgb.quantize(40)
    later: dict[str, object] = {"save_all": True}
    kinds: dict[str, tuple[Image.Image, dict[str, object]]] = {
        "420.jpg": (rgb, {}),
        "422.jpg": (rgb, {"subsampling": 1}),
        "444.jpg": (rgb, {"subsampling": 0}),
        "progressive.jpg": (rgb, {"progressive": True}),
        "gray.jpg": (gray, {}),
        "cmyk.jpg": (cmyk, {}),
        "two-pictures.jpg": (rgb, {"format": "MPO", **later}),
        "rgb.png": (rgb, {"icc_profile": b"not a profile"}),
        "alpha.png": (rgba, {}),
        "gray-alpha.png": (rgba.convert("LA"), {}),
        "gray-key.png": (gray, {"transparency": gray.getpixel((0, 0))}),
        "bilevel.png": (rgb.convert("1"), {}),
        "palette.png": (palette, {}),
        "palette-alpha.png": (palette, {"transparency": bytes(range(40))}),
        "palette-4-bits.png": (rgb.quantize(9), {"bits": 4}),
        "gray-16-bits.png": (Image.fromarray(numpy.asarray(gray) * numpy.uint16(251)), {}),
        "animated.png": (rgb, later),
        "still.gif": (palette, {}),
        "animated.gif": (rgb, later),
        "lossy.webp": (rgb, {}),
        "lossless.webp": (rgb, {"lossless": True}),
        "alpha.webp": (rgba, {}),
        "animated.webp": (rgb, later),
        "lzw.tif": (rgb, {"compression": "tiff_lzw"}),
        "deflate.tif": (rgb, {"compression": "tiff_adobe_deflate"}),
        "packbits.tif": (gray, {"compression": "packbits"}),
        "jpeg.tif": (rgb, {"compression": "jpeg"}),
        "fax.tif": (rgb.convert("1"), {"compression": "group4"}),
        "alpha.tif": (rgba, {"compression": "tiff_lzw"}),
        "cmyk.tif": (cmyk, {"compression": "tiff_lzw"}),
        "palette.tif": (palette, {"compression": "tiff_lzw"}),
        "two-pages.tif": (rgb, later),
        "rgb.bmp": (rgb, {}),
        "alpha.bmp": (rgba, {}),
        "palette.bmp": (palette, {}),
    }
    for name in [f"{turn}.jpg" for turn in range(1, 9)] + ["6.png", "7.webp", "8.tif"]:
        exif = Image.Exif()
        exif[ORIENTATION] = int(name[0])
        kinds[f"orientation-{name}"] = (rgb, {"exif": exif})
    for name, (picture, options) in kinds.items():
        picture.copy().save(folder / name, append_images=second_frame(rgb, options), **options)
    deep = numpy.asarray(rgba) * numpy.uint16(251)
    for name, bands in {"gray-alpha": 2, "rgb": 3, "alpha": 4}.items():
        (folder / f"{name}-16-bits.png").write_bytes(deep_png(deep[..., :bands]))


def describe(file: Path) -> str:
    picture = ImageOps.exif_transpose(Image.open(file))
    if picture.mode.startswith("I"):
        # Pillow keeps the high byte of deep colours, but clips deep gray.
        picture = Image.fromarray((numpy.asarray(picture) >> 8).astype("uint8"))
    rgb = picture.convert("RGBA").convert("RGB")
    sums = [zlib.crc32(pixels.tobytes()) for pixels in (rgb, rgb.convert("L"))]
    return f"{file.name} {rgb.height} {rgb.width} {sums[0]} {sums[1]}\n"


def main(name: str, width: str, height: str) -> None:
    folder = Path(name)
    folder.mkdir(exist_ok=True)
    write_pictures(folder, int(width), int(height))
    files = sorted(file for file in folder.iterdir() if file.suffix != ".txt")
    (folder / "pixels.txt").write_text("".join(map(describe, files)))


if __name__ == "__main__":
    main(*sys.argv[1:])
