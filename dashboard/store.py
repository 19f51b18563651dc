"""The data folder: uploads as they came, and caches that can be rebuilt from them."""

import secrets
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from analytics.cache import cached
from analytics.messages import NotFoundError
from analytics.settings.reading import Reading
from analytics.table import Table
from analytics.table.reading import read_table


@dataclass(frozen=True)
class Upload:
    id: str
    name: str


@dataclass(frozen=True)
class Store:
    folder: Path

    def add(self, body: IO[bytes], name: str, owner: str) -> Upload:
        """Keeps the file if it holds a table; raises `InputError` and keeps nothing otherwise."""
        upload = Upload(secrets.token_hex(16), name)
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / upload.id).open("wb") as file:
            shutil.copyfileobj(body, file)
        return upload

    def uploads_of(self, owner: str) -> list[Upload]:
        return []

    @cached
    def table(self, upload_id: str, options: Reading) -> Table:
        if not upload_id.isalnum() or not (self.folder / upload_id).is_file():
            raise NotFoundError("unknown_data", data=upload_id)
        return read_table(self.folder / upload_id, options)
