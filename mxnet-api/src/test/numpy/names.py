"""Lists the functions of Python's ``mx.np`` that have operators behind them.

    python names.py            writes resources/python-names/np.txt
    python names.py --check    fails if that file is not what the installed MXNet has
"""

import inspect
import sys
from pathlib import Path

from mxnet import np
from mxnet.numpy import fallback

LIST = Path(__file__).resolve().parent.parent / "resources" / "python-names" / "np.txt"

# These make arrays from Python's data or from unset memory, or only describe them.
WITHOUT_OPERATORS = set(
    "array asarray can_cast empty empty_like finfo from_dlpack genfromtxt iinfo result_type "
    "set_printoptions shape".split()
)


def names() -> list[str]:
    """Those in ``fallback`` hand their arrays to real NumPy."""
    return [
        name
        for name, value in sorted(vars(np).items())
        if callable(value)
        and not inspect.isclass(value)
        and not name.startswith("_")
        and name not in WITHOUT_OPERATORS.union(fallback.__all__)
    ]


def main(arguments: list[str]) -> int:
    text = "".join(f"{name}\n" for name in names())
    if arguments != ["--check"]:
        LIST.write_text(text, encoding="utf-8")
    elif LIST.read_text(encoding="utf-8") != text:
        print(f"{LIST.name} is out of date. Run names.py.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
