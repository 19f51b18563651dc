"""What a downloaded file is called."""

from pathlib import PurePath

from werkzeug.utils import secure_filename

from dashboard.view import View


def file_name(view: View, name: str) -> str:
    """After the data, then `name`: `iris-sample.csv`."""
    suffix = PurePath(name).suffix
    stem = f"{view.source.name.partition('.')[0][:60]}-{name.removesuffix(suffix)[:60]}"
    return (secure_filename(stem).strip("-_") or "factoscope") + suffix
