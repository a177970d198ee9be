"""TLS for a server that is reached from beyond its LAN."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL, crypto
from twisted.internet.ssl import CertificateOptions

from president.engine.errors import Mistake
from president.server.config import Config

_OWN_FILE = "self-signed.pem"
_OWN_LIFE = timedelta(days=3650)


def tls_options(config: Config, folder: Path) -> tuple[CertificateOptions, str]:
    """The context for the configured or a self-signed certificate, and its fingerprint."""
    certificate = Path(config.certificate) if config.certificate else folder / _OWN_FILE
    key_file = Path(config.key) if config.key else certificate
    try:
        if not config.certificate and not certificate.exists():
            certificate.touch(mode=0o600)
            certificate.write_bytes(_self_signed())
        first, *chain = x509.load_pem_x509_certificates(certificate.read_bytes())
        options = CertificateOptions(
            privateKey=crypto.load_privatekey(crypto.FILETYPE_PEM, key_file.read_bytes(), b""),
            certificate=crypto.X509.from_cryptography(first),
            extraCertChain=[crypto.X509.from_cryptography(it) for it in chain],
        )
        options.getContext()  # Finds now, and not at the first connection, a key that does not fit.
    except OSError as error:
        raise Mistake(f"Cannot read {error.filename}: {error.strerror}.") from None
    except (ValueError, UnsupportedAlgorithm, crypto.Error, SSL.Error):
        raise Mistake(
            f"{certificate} and {key_file} must be a certificate and its key, as unencrypted PEM."
        ) from None
    return options, first.fingerprint(hashes.SHA256()).hex()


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
