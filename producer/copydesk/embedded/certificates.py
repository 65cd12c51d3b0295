"""A server's certificate, and the authority that vouches for it and for nothing else."""

import ipaddress
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID

from copydesk.embedded.files import write_private
from copydesk_core.base.errors import BadInput

_VALID = timedelta(days=3650)


def provide(folder: Path, names: Sequence[str]) -> None:
    """Write ca.pem, server.pem and server.key, unless they are there for the same names.

    The authority's own key is not kept, so it can never sign for anybody else.
    """
    wanted = x509.SubjectAlternativeName([general_name(name) for name in sorted(set(names))])
    if (file := folder / "server.pem").exists():
        extensions = x509.load_pem_x509_certificate(file.read_bytes()).extensions
        if any(each.value == wanted for each in extensions):
            return
    authority, own = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    signing = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    serving = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = own.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    write_private(folder / "server.key", key.decode())
    write_private(folder / "ca.pem", _signed(authority, authority, x509.BasicConstraints(True, 0), signing))
    write_private(file, _signed(authority, own, x509.BasicConstraints(False, None), serving, wanted))
    for public in (file, folder / "ca.pem"):
        public.chmod(0o644)


def general_name(name: str) -> x509.GeneralName:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        if re.fullmatch(r"(?:[A-Za-z0-9-]{1,63}\.){0,9}[A-Za-z][A-Za-z0-9-]{0,62}", name):
            return x509.DNSName(name)
    else:
        if not address.is_unspecified:
            return x509.IPAddress(address)
    raise BadInput(f"{name!r} is not the name or the address of one machine. Give it with no scheme and no port.")


def _signed(authority: ec.EllipticCurvePrivateKey, key: ec.EllipticCurvePrivateKey, *uses: x509.ExtensionType) -> str:
    issuer, now = x509.Name.from_rfc4514_string("CN=copydesk authority"), datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer_name=issuer,
        subject_name=issuer if key is authority else x509.Name.from_rfc4514_string("CN=copydesk hub"),
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        # A new node's clock may be behind.
        not_valid_before=now - timedelta(days=2),
        not_valid_after=now + _VALID,
    )
    identifiers = (
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.public_key()),
    )
    for extension in (*uses, *identifiers):
        builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints | x509.KeyUsage))
    return builder.sign(authority, hashes.SHA256()).public_bytes(Encoding.PEM).decode()
