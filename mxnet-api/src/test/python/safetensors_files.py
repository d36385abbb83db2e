"""Writes files with the safetensors library, or checks that it reads Java's as it does its own."""

import json
import sys
from pathlib import Path

import numpy as np
import safetensors
from safetensors.numpy import save_file

METADATA = {"format": "pt", "note": 'naïve "quoted"\n🙂'}
SHAPES = [(), (3,), (0, 4), (2, 3, 5)]


def arrays(line: str) -> dict[str, np.ndarray]:
    dtypes = "float16 float32 float64 int8 int32 int64 uint8 bool bfloat16".split()
    if line == "2.0":
        dtypes += ["int16", "uint16", "uint32", "uint64"]
    made = {}
    for dtype in dtypes:
        for shape in SHAPES:
            values = np.arange(int(np.prod(shape)), dtype="float32").reshape(shape)
            made[f"{dtype} {shape}"] = values.astype(np.dtype(dtype))
    return made


def write(folder: Path, line: str) -> None:
    import ml_dtypes  # noqa: F401, since it gives NumPy the dtype bfloat16

    made = arrays(line)
    save_file(made, folder / "theirs.safetensors", METADATA)
    places = {name: f"theirs-{i % 3}.safetensors" for i, name in enumerate(made)}
    for shard in set(places.values()):
        save_file({name: made[name] for name in made if places[name] == shard}, folder / shard)
    index = {"metadata": {"total_size": 0}, "weight_map": places}
    (folder / "theirs.safetensors.index.json").write_text(json.dumps(index, indent=2))


def read(file: Path) -> dict[str, object]:
    with safetensors.safe_open(file, "numpy") as opened:
        assert opened.metadata() == METADATA, opened.metadata()
    return dict(safetensors.deserialize(file.read_bytes()))


def check(folder: Path) -> None:
    theirs = read(folder / "theirs.safetensors")
    assert read(folder / "ours.safetensors") == theirs
    places = json.loads((folder / "ours.safetensors.index.json").read_text())["weight_map"]
    assert len(set(places.values())) > 1
    assert {name: read(folder / shard)[name] for name, shard in places.items()} == theirs
    print(len(theirs), "arrays agree")


if sys.argv[1] == "write":
    write(Path(sys.argv[2]), sys.argv[3])
else:
    check(Path(sys.argv[2]))
