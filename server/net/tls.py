"""The key by which a server is known, and TLS with it. No sockets."""

import hashlib
import re
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from president.engine.errors import Mistake
from president.server.folder import KEY_FILE, write_key

_OWN_LIFE = timedelta(days=3650)
_CERTIFICATE = re.compile("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)
_LARGEST_RECORD = 16 * 1024


class Key:
    """A certificate and its private key, from PEM files."""

    def __init__(self, certificate: Path, private: Path) -> None:
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            chain, _ = (it.read_text("latin-1") for it in (certificate, private))
            self.context.load_cert_chain(certificate, private, password="")
            first, *_rest = _CERTIFICATE.findall(chain)
        except (ssl.SSLError, ValueError):
            files = certificate if certificate == private else f"{certificate} and {private}"
            raise Mistake(
                f"{files} must hold a certificate and its key, as unencrypted PEM."
            ) from None
        except OSError as error:
            raise Mistake(f"Cannot read {error.filename}: {error.strerror}.") from None
        self.fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(first)).hexdigest()


class Tls:
    """The server's end of one connection. Twisted's own layer costs five times as much a message.

    Every method may raise `ssl.SSLError`, and may leave `outgoing` bytes for the peer.
    """

    def __init__(self, key: Key) -> None:
        self._incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._ssl = key.context.wrap_bio(self._incoming, outgoing, server_side=True)
        self._early: bytes | None = b""  # What waits for the handshake, until that is done.
        self.has_ended = False  # Whether the peer has said goodbye.
        self.outgoing = outgoing.read

    def decrypt(self, data: bytes) -> bytes:
        self._incoming.write(data)
        plain = b""
        try:
            if self._early is not None:
                self._ssl.do_handshake()
                early, self._early = self._early, None
                self.encrypt(early)
            while self._incoming.pending:
                if not (record := self._ssl.read(_LARGEST_RECORD)):
                    self.has_ended = True
                    break
                plain += record
        except ssl.SSLWantReadError:
            pass
        return plain

    def encrypt(self, plain: bytes) -> None:
        if self._early is None:
            self._ssl.write(plain)
        else:
            self._early += plain

    def say_goodbye(self) -> None:
        with suppress(ssl.SSLError):  # It would like to hear the peer's too.
            self._ssl.unwrap()


def folder_key(folder: Path) -> Key:
    """Made at the first start."""
    path = folder / KEY_FILE
    if not path.exists():
        write_key(path, _self_signed())
    return Key(path, path)


def _self_signed() -> bytes:
    from cryptography import x509  # Slow to import, and needed only once.
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "President")])
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now, now + _OWN_LIFE
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return builder.sign(key, hashes.SHA256()).public_bytes(pem) + private
