"""Tables, archives, downloads, SQLite, and writes that finish or leave no trace."""

from .database import DamagedError, Schema, damaged, stored_json
from .decoding import read_text
from .documents import DOCUMENT_UNITS, Document, Reader, Skipped, batches_of, read_texts
from .downloads import Remote, bytes_in, download, in_memory, stream
from .resources import Resource, Terms, download_folder, to_download
from .sharing import Item, follow_visitor, may_see, serves_host, serving
from .shipped import Shipped, ShippedFigures
from .storage import (
    FOLDER_NAME,
    cached_json,
    delete_folder,
    fingerprint,
    lock,
    new_folder,
    on_disk,
    removing,
    require_folder_name,
    require_space,
    saving_in,
    trim,
    write_whole,
)
from .tables import TABLE_SUFFIXES, Table, read_table
from .tables.headers import plain_heading
from .tables.sheets import MAX_BYTES, MAX_ROWS
from .unpacking import BrokenOffError, File, TableFile, contents
