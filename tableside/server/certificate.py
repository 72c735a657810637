"""The certificate for HTTPS. No authority signs for a home network, so it signs itself, and browsers warn once."""

import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from tableside.textfiles import write_text

_FILE = "certificate.pem"  # With its private key.
_BACKDATED, _LIFETIME = timedelta(days=60), timedelta(days=820)  # A Pi's clock may be wrong. Apple allows 825 days.


def tls_context(folder: Path, addresses: Sequence[str]) -> ssl.SSLContext:
    """It is made once, since a phone that has let one certificate pass would stop at another."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError):
        context.load_cert_chain(folder / _FILE)
        return context
    write_text(folder / _FILE, _new_certificate(addresses))
    context.load_cert_chain(folder / _FILE)
    return context


def _new_certificate(addresses: Sequence[str]) -> str:
    # Loaded only here, since it takes memory that no later start needs.
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _BACKDATED
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "tableside")])
    local = f"{socket.gethostname().partition('.')[0].lower()}.local"
    names = [x509.DNSName(name) for name in ("localhost", local) if name.isascii()]
    numbers = [x509.IPAddress(ip_address(address)) for address in dict.fromkeys(["127.0.0.1", *addresses])]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([*names, *numbers]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return (private + certificate.public_bytes(Encoding.PEM)).decode()
