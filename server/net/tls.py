"""The key by which a server is known, and TLS with it."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator
from twisted.internet.protocol import Factory, Protocol
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from zope.interface import implementer

from president.engine.errors import Mistake
from president.server.folder import KEY_FILE

_OWN_LIFE = timedelta(days=3650)


@implementer(IOpenSSLServerConnectionCreator)
class Key:
    """A certificate and its private key, from PEM files."""

    def __init__(self, certificate: Path, private: Path) -> None:
        try:
            first, *chain = x509.load_pem_x509_certificates(certificate.read_bytes())
            key: Any = serialization.load_pem_private_key(private.read_bytes(), None)
            self._context = context = SSL.Context(SSL.TLS_SERVER_METHOD)
            context.set_min_proto_version(SSL.TLS1_2_VERSION)
            context.use_certificate(first)
            for link in chain:
                context.add_extra_chain_cert(link)
            context.use_privatekey(key)
            context.check_privatekey()
        except OSError as error:
            raise Mistake(f"Cannot read {error.filename}: {error.strerror}.") from None
        except (ValueError, TypeError, UnsupportedAlgorithm, SSL.Error):
            files = certificate if certificate == private else f"{certificate} and {private}"
            raise Mistake(
                f"{files} must hold a certificate and its key, as unencrypted PEM."
            ) from None
        self.fingerprint = first.fingerprint(hashes.SHA256()).hex()
        self._factory = TLSMemoryBIOFactory(self, False, Factory())

    def serverConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        return SSL.Connection(self._context)

    def around(self, protocol: Protocol) -> TLSMemoryBIOProtocol:
        """Without the factory's own buffering, since the outbox has gathered the writes."""
        return TLSMemoryBIOProtocol(self._factory, protocol)


def folder_key(folder: Path) -> Key:
    """Made at the first start, and on the disk before any client can pin it."""
    path = folder / KEY_FILE
    if not path.exists():
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(_self_signed())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return Key(path, path)


def _self_signed() -> bytes:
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
