"""Opens a page in this machine's browser."""

import threading
from collections.abc import Callable

from . import host


def open_page(link: str, otherwise: Callable[[str], None] | None = None) -> None:
    """Returns at once."""
    arguments = link, otherwise
    threading.Thread(target=open_page_and_wait, args=arguments, name="browser", daemon=True).start()


def open_page_and_wait(link: str, otherwise: Callable[[str], None] | None = None) -> None:
    """With no desktop it does nothing: a text browser would take the terminal."""
    import webbrowser

    if host.has_desktop() and not webbrowser.open(link) and otherwise:
        otherwise(link)
