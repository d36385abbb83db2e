"""Prints each record's key, id, label and CRC-32 of its pixels, as MXNet reads them."""

import sys
import zlib

from mxnet import image, recordio

records = recordio.MXIndexedRecordIO(sys.argv[2], sys.argv[1], "r")
for key in records.keys:
    header, content = recordio.unpack(records.read_idx(key))
    print(key, header.id, header.label, zlib.crc32(image.imdecode(content).asnumpy().tobytes()))
