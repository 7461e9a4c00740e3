"""The process that makes the box's own certificate. It writes that and its key, as PEM.

The library is large, and loading it would hold up the table, so the daemon never does.
"""

import secrets
import sys
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion import TITLE


def certificate_for(host: str, since: datetime, until: datetime) -> bytes:
    """Apple wants the host among the alternative names, and the purpose stated."""
    key = ec.generate_private_key(ec.SECP256R1())
    # Firefox refuses outright a certificate that another of the same name seems to have signed.
    title = f"{TITLE} {secrets.token_hex(4)}"
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, title)])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(until)
        .add_extension(x509.SubjectAlternativeName([_alternative_name(host)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _alternative_name(host: str) -> x509.GeneralName:
    with suppress(ValueError):
        return x509.IPAddress(ip_address(host))
    return x509.DNSName(host.encode("idna").decode())


if __name__ == "__main__":
    since, until = (datetime.fromtimestamp(int(each), UTC) for each in sys.argv[2:])
    sys.stdout.buffer.write(certificate_for(sys.argv[1], since, until))
