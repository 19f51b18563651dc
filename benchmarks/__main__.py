import importlib
import pkgutil
import sys

import benchmarks


def main() -> None:
    names = sys.argv[1:] or [m.name for m in pkgutil.iter_modules(benchmarks.__path__)]
    print("| Work | Factoscope | Peer | Peer's time | Peer ÷ ours | Target |\n" + "|---" * 6 + "|")
    for name in (name for name in names if name != "__main__"):
        for line in getattr(importlib.import_module(f"benchmarks.{name}"), "measure", tuple)():
            print(line, flush=True)


main()
