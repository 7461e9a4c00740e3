"""Keeps Python itself from holding up the table's thread, or its start."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# How long another thread, such as the web's, may keep the table's waiting for the interpreter.
SWITCH_INTERVAL_SECONDS = 0.0005
_CERTIFICATES = "SSL_CERT_FILE"
_USUAL_THRESHOLDS = gc.get_threshold()


def settle_after_start() -> None:
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    gc.freeze()  # what start-up made lives on, and need not lengthen each collection


def put_off_full_collections(put_off: bool) -> None:
    """A full collection stops every thread, and on a slow box may outlast a permit."""
    young, middle, full = _USUAL_THRESHOLDS
    gc.set_threshold(young, middle, 2**30 if put_off else full)


def collect_young() -> None:
    """Frees the cycles that were just made, which is quick, and spares a full collection them."""
    gc.collect(1)


def collect_settled() -> None:
    """After a daemon has stopped, so that a restart does not keep all that it had."""
    gc.unfreeze()
    gc.collect()


@contextmanager
def without_root_certificates() -> Iterator[None]:
    """aiohttp loads them all as it is imported, which costs 2 MB and a tenth of the start.

    Only its client needs them, and only for HTTPS, which would then be refused.
    """
    if "aiohttp" in sys.modules:  # a second daemon in this process
        yield
        return
    given = os.environ.get(_CERTIFICATES)
    os.environ[_CERTIFICATES] = os.devnull
    try:
        yield
    finally:
        os.environ.pop(_CERTIFICATES, None)
        os.environ.update({_CERTIFICATES: given} if given else {})
