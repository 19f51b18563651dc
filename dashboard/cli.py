"""The command line: serve the app, run an analysis, or say how a file is read."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from analytics.messages import InputError
from analytics.settings import Settings
from dashboard.locales import LANGUAGES, Translator
from dashboard.printing import printable, result_json, result_text, to_json


def count(text: str) -> int:
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


def _serving_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="factoscope",
        description="Serves Factoscope. Other commands: `run` analyses a file, and `inspect` says "
        "how it is read; each has its own --help.",
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 serves other machines too")
    add("--port", type=count, default=8050)
    add("--data-dir", type=Path, help="where uploads are kept; by default in your user data folder")
    add("--prefix", default="/", help="the path under which a reverse proxy shows the app")
    add("--allow-host", action="append", default=[], metavar="NAME", help="a proxy's host name")
    return parser


def _file_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"factoscope {command}", description=description)
    parser.add_argument("file", type=Path, metavar="FILE", help="a table, or an example's name")
    parser.add_argument("settings", nargs="*", metavar="key=value", help="the keys of a link")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _settings(pairs: Sequence[str]) -> Settings:
    for pair in pairs:
        if "=" not in pair:
            raise InputError("not_a_pair", text=pair)
    return Settings.from_pairs((key, value) for key, _, value in (p.partition("=") for p in pairs))


def _run(arguments: Sequence[str], t: Translator) -> None:
    from analytics.examples import open_source
    from analytics.pipeline import result_of

    parser = _file_parser("run", "Runs an analysis and prints it.")
    parser.add_argument("--head", type=count, metavar="N", help="list only the first N rows")
    options = parser.parse_intermixed_args(arguments)
    settings = _settings(options.settings)
    result = result_of(open_source(options.file, settings), settings)
    if options.json:
        sys.stdout.buffer.write(result_json(result, options.head, t))
    else:
        print(result_text(result, options.head, t))


def _inspect(arguments: Sequence[str], t: Translator) -> None:
    from analytics.examples import open_source
    from analytics.problem import prepared_table
    from dashboard.inspection import inspection, inspection_text

    options = _file_parser("inspect", "Says how a file is read.").parse_intermixed_args(arguments)
    settings = _settings(options.settings)
    table = prepared_table(open_source(options.file, settings), settings)
    if options.json:
        sys.stdout.buffer.write(to_json(inspection(table, t)))
    else:
        print(inspection_text(table, t))


def _serve(arguments: Sequence[str]) -> None:
    options = _serving_parser().parse_args(arguments)
    from dashboard.server import serve

    serve(options.host, options.port, options.data_dir, options.prefix, options.allow_host)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    t = Translator(next((lang for lang in LANGUAGES if f"lang={lang}" in arguments), "en"))
    try:
        match arguments:
            case ["run", *rest]:
                _run(rest, t)
            case ["inspect", *rest]:
                _inspect(rest, t)
            case _:
                _serve(arguments)
    except InputError as error:
        print(printable(t.message(error)), file=sys.stderr)
        return 2
    except BrokenPipeError:
        return 1
    return 0
