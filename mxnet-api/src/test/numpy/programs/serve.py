"""Answers the tester of programs: a call on each line of input, and NumPy's results on each of output."""

import base64
import json
import sys
from typing import Any, Dict

import numpy as np

from call import Call, NoMeaning
from classic import CLASSIC
from same import SAME


def unpack(packed: Dict[str, Any]) -> np.ndarray:
    sent = "<f8" if packed["dtype"].startswith("float") else "<i8"
    values = np.frombuffer(base64.b64decode(packed["data"]), sent)
    return values.astype(packed["dtype"]).reshape(packed["shape"])


def pack(result: np.ndarray) -> Dict[str, Any]:
    values = result.astype("<f8" if result.dtype.kind == "f" else "<i8")
    return {
        "dtype": values.dtype.name,
        "shape": values.shape,
        "data": base64.b64encode(values.tobytes()).decode(),
    }


def answer(request: Dict[str, Any]) -> Dict[str, Any]:
    call = Call(request["step"], {name: unpack(it) for name, it in request["arrays"].items()})
    meanings = SAME if call.is_numpy else CLASSIC
    try:
        if call.name not in meanings:
            raise NoMeaning
        results = meanings[call.name](call)
    except NoMeaning:
        return {"results": []}
    several = isinstance(results, (list, tuple))
    return {"results": [pack(np.asarray(it)) for it in (results if several else [results])]}


def main() -> None:
    np.seterr(all="ignore")
    print(json.dumps(sorted({*SAME, *CLASSIC})), flush=True)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
