"""Prints, as JSON, the entries that MXNet's own build_param_doc makes for each entry of a spec."""

import json
import sys
from typing import Any

from mxnet.base import build_param_doc


def true_arguments(entry: dict[str, Any]) -> list[dict[str, str]]:
    """The declared arguments, corrected by the parameters that the operator's parser prints."""
    if "parameters" not in entry:
        return entry["arguments"]
    printed = {p["name"]: p for p in reversed(entry["parameters"])}
    kept = []
    for argument in entry["arguments"]:
        truth = printed.get(argument["name"])
        if "NDArray" in argument["type"] or "Symbol" in argument["type"]:
            kept.append(argument)
        elif truth is not None:
            kept.append(argument if truth["type"] == argument["type"] else truth)
    return kept + entry["parameters"]


def entries(entry: dict[str, Any]) -> list[str]:
    """One string for each argument: "name : type", then any description on a second line."""
    arguments = true_arguments(entry)
    # A line break in a description would look like the start of another entry.
    text = build_param_doc(
        [a["name"] for a in arguments],
        [a["type"] for a in arguments],
        [" ".join(a["description"].split()) for a in arguments],
    )
    found: list[str] = []
    for line in text.splitlines()[2:]:
        if line.startswith("    "):
            found[-1] += "\n" + line.strip()
        elif line:
            found.append(line)
    return found


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        spec = json.load(file)
    registries = ("operators", "datasets", "batchifyFunctions", "dataIterators", "legacyFunctions")
    json.dump({r: {e["name"]: entries(e) for e in spec[r]} for r in registries}, sys.stdout)


if __name__ == "__main__":
    main()
