"""Writes the batches that Gluon makes of a record file as raw float32, and prints their shapes."""

import sys

import mxnet as mx
from mxnet.gluon.data import DataLoader
from mxnet.gluon.data.vision import ImageRecordDataset, transforms


def main(rec: str, out: str) -> None:
    mx.npx.set_np()
    prepare = transforms.Compose(
        [
            transforms.Resize((48, 32)),
            transforms.ToTensor(),
            transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
        ]
    )
    images = ImageRecordDataset(rec).transform_first(prepare)
    with open(out, "wb") as file:
        for batch in DataLoader(images, batch_size=3, try_nopython=False):
            for array in batch:
                print(tuple(array.shape))
                file.write(array.asnumpy().astype("float32").tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
