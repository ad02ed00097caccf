"""Background jobs, worker processes, ports and the host key."""

from .access import (
    Backlog,
    Waits,
    as_typed,
    check_key,
    host_key,
    host_pass,
    is_host_pass,
    random_code,
)
from .jobs import Job, stop_if_cancelled
from .network import (
    FIRST_PORT,
    LOOPBACK,
    addresses_for_others,
    free_port,
    own_addresses,
    page_address,
)
from .worker import Worker, with_workers
