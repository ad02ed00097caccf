"""Tables, archives, downloads, SQLite, and writes that finish or leave no trace."""

from .database import DamagedError, Schema, damaged, stored_json
from .downloads import Remote, bytes_in, download, in_memory, stream
from .records import holds_records, records_in
from .resources import Resource, Terms, download_folder, to_download
from .sharing import Item, follow_visitor, may_see, serves_host, serving
from .shipped import Shipped, ShippedFigures
from .storage import (
    cached_json,
    delete_folder,
    fingerprint,
    lock,
    new_folder,
    on_disk,
    removing,
    require_space,
    saving_in,
    trim,
    write_whole,
)
from .tables import Table, read_table, read_tables, sheets_left_out
from .tables.headers import plain_heading
from .tables.sheets import MAX_BYTES, MAX_ROWS
from .tables.sources import TABLE_SUFFIXES, TableFile, unpacked_table
from .unpacking import BrokenOffError, File, contents
