"""Pictures as phones and people send them."""

from io import BytesIO

from PIL import Image

from tests.running import AS_A_FILE


def picture(size=(64, 48), color="red", kind="JPEG", mode="RGB", **options):
    Image.new(mode, size, color).save(written := BytesIO(), kind, **options)
    return written.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


def send(daemon, path, content):
    status, reply = daemon.request(path, content, AS_A_FILE)
    assert status == 200, reply
    return reply
