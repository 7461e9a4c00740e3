"""Why a folder could not be used, in a person's words."""

import errno

from companion.base.errors import Fault

_CAUSES = {
    errno.ENOSPC: "The disk is full.",
    errno.EROFS: "The disk is read-only.",
    errno.EACCES: "The companion is not allowed to write there.",
    errno.ENOENT: "The folder is not there.",
    errno.EEXIST: "The folder is not there.",  # but a file is, or a link that leads nowhere
}


def in_words(error: OSError | Fault) -> str:
    if isinstance(error, Fault):
        return str(error)
    return _CAUSES.get(error.errno or 0, f"{error.strerror or error}.")
