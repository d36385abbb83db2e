"""Prints the Python names in an index of methods that MXNet's binding does not have."""

import operator
import sys

import mxnet


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as index:
        names = {line.split("\t")[3] for line in index} - {""}
    if not names:
        sys.exit("The index has no Python names.")
    for name in sorted(names):
        try:
            operator.attrgetter(name.removeprefix("mx."))(mxnet)
        except AttributeError:
            print(name)


if __name__ == "__main__":
    main()
