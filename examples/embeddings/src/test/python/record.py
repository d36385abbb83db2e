"""Records what sentence-transformers makes of some sentences: record.py FOLDER > reference.json."""

import json
import sys

from sentence_transformers import SentenceTransformer

# Each is repeated so often. The last has more tokens than the model reads.
SENTENCES = [
    ("A man is playing a guitar.", 1),
    ("", 1),
    ("Naïve CAFÉ prices rose 3.5% in 東京 🙂", 1),
    ("The river froze early that year, and the ferry stayed in port. ", 12),
    ("Weights come in as safetensors, and models leave as ONNX. ", 60),
]

model = SentenceTransformer(sys.argv[1], device="cpu")
rows = []
for text, times in SENTENCES:
    vector = [round(float(x), 6) for x in model.encode(text * times)]
    rows.append(json.dumps({"text": text, "times": times, "vector": vector}))
print("[\n" + ",\n".join(rows) + "\n]")
