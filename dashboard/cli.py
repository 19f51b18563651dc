"""The command line: serve the app, run an analysis, or say how a file is read."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from analytics.messages import InputError
from analytics.settings import Settings
from analytics.settings.reading import Reading
from analytics.table import Table
from dashboard.locales import LANGUAGES, Translator
from dashboard.printing import printable, result_json, result_text, to_json


def count(text: str) -> int:
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


def several(text: str) -> int:
    if (number := int(text)) < 2:
        raise ValueError(text)
    return number


def _add_spark(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Apache Spark").add_argument
    add("--spark", metavar="MASTER", help="such as local[*] or spark://host:7077")
    add(
        "--held-rows",
        type=several,
        metavar="N",
        help="rows of a Spark table held for the plane and for NMF (by default up to 10,000)",
    )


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
    _add_spark(parser)
    add(
        "--table",
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="with --spark, publishes a Parquet or CSV table beside the examples",
    )
    return parser


def _file_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"factoscope {command}", description=description)
    parser.add_argument("file", metavar="FILE", help="a table, or an example's name")
    parser.add_argument("settings", nargs="*", metavar="key=value", help="the keys of a link")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _settings(pairs: Sequence[str]) -> Settings:
    for pair in pairs:
        if "=" not in pair:
            raise InputError("not_a_pair", text=pair)
    return Settings.from_pairs((key, value) for key, _, value in (p.partition("=") for p in pairs))


def _run(arguments: Sequence[str], t: Translator) -> None:
    from analytics.pipeline import result_of

    parser = _file_parser("run", "Runs an analysis and prints it.")
    parser.add_argument("--head", type=count, metavar="N", help="list only the first N rows")
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="PATH",
        help="write a file instead, by its extension: .html (report), .xlsx (workbook), .py or .R "
        "(script), .csv (reduced data; eigenvalues.csv, variables.csv and the like give that "
        "table), and with --spark .parquet (the coordinates of all rows)",
    )
    _add_spark(parser)
    options = parser.parse_intermixed_args(arguments)
    settings = _settings(options.settings)
    table = _opened(options, settings)
    if options.output:
        _write(table, settings, options, t)
    elif options.json:
        sys.stdout.buffer.write(result_json(result_of(table, settings), options.head, t))
    else:
        print(result_text(result_of(table, settings), options.head, t))


def _opened(options: argparse.Namespace, settings: Settings) -> Table:
    from analytics.examples import open_source

    if not options.spark:
        return open_source(Path(options.file), settings)
    from analytics.spark import connect, read_path

    session = connect(options.spark)
    return read_path(session, options.file, settings.part(Reading), options.held_rows)


def _write(table: Table, settings: Settings, options: argparse.Namespace, t: Translator) -> None:
    from analytics.pipeline import result_of

    for path in options.output:
        if options.spark and Path(path).suffix == ".parquet":
            from analytics.spark import write_coordinates

            write_coordinates(result_of(table, settings), path)
        else:
            from dashboard.exports.files import write_export

            write_export(table, settings, Path(path), t, source=Path(options.file))
    if options.spark:  # a file may not say that it lists only the rows held
        for notice in result_of(table, settings).notices:
            print(printable(t.message(notice)), file=sys.stderr)


def _inspect(arguments: Sequence[str], t: Translator) -> None:
    from analytics.examples import open_source
    from analytics.problem import prepared_table
    from dashboard.inspection import inspection, inspection_text

    options = _file_parser("inspect", "Says how a file is read.").parse_intermixed_args(arguments)
    settings = _settings(options.settings)
    table = prepared_table(open_source(Path(options.file), settings), settings)
    if options.json:
        sys.stdout.buffer.write(to_json(inspection(table, t)))
    else:
        print(inspection_text(table, t))


def _published(options: argparse.Namespace) -> dict[str, Callable[[], Table]]:
    from analytics.examples import EXAMPLES

    paths: dict[str, str] = {}
    for text in options.table:
        name, _, path = text.partition("=")
        if not path or not re.fullmatch(r"[\w-]+", name) or name in EXAMPLES or name in paths:
            raise InputError("spark_bad_table", text=text)
        paths[name] = path
    if bool(paths) != bool(options.spark):
        raise InputError("spark_and_table")
    if not paths:
        return {}
    from analytics.spark import connect, published

    session = connect(options.spark)
    return {name: published(session, name, path, options.held_rows) for name, path in paths.items()}


def _serve(arguments: Sequence[str]) -> None:
    options = _serving_parser().parse_args(arguments)
    from dashboard.server import serve

    tables = _published(options)
    serve(options.host, options.port, options.data_dir, options.prefix, options.allow_host, tables)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows' redirected output has no minus sign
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
    except KeyboardInterrupt:
        return 130
    return 0
