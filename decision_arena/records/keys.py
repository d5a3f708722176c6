"""Ed25519 keys, in the files that OpenSSL and OpenSSH also read and write."""

import os
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from decision_arena.causes import cause_of
from decision_arena.core.chain import canonical
from decision_arena.core.events import Body
from decision_arena.errors import UsageError
from decision_arena.records.files import writing

_MOST_BYTES = 65_536


def make_key_pair(prefix: Path, passphrase: str = "") -> tuple[Path, Path]:
    """Writes PREFIX.key, which only its owner can read, and PREFIX.pub. Neither may exist."""
    key = Ed25519PrivateKey.generate()
    locked = pem.BestAvailableEncryption(passphrase.encode()) if passphrase else pem.NoEncryption()
    secret, public = Path(f"{prefix}.key"), Path(f"{prefix}.pub")
    with writing(secret):
        if taken := next((path for path in (secret, public) if path.exists()), None):
            raise UsageError("records.key_exists", path=taken)
        secret.parent.mkdir(parents=True, exist_ok=True)
        with open(secret, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, locked))
        public.write_bytes(key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo))
    return secret, public


def read_private_key(path: Path, passphrase: str = "") -> Ed25519PrivateKey:
    content = _read(path)
    load = pem.load_ssh_private_key if b"OPENSSH PRIVATE KEY" in content else pem.load_pem_private_key
    try:
        key = load(content, passphrase.encode() or None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise UsageError("records.bad_private_key", path=path)
    return key


def read_public_key(path: Path) -> str:
    """In hexadecimal, as a signature records it."""
    content = _read(path)
    try:
        key = pem.load_ssh_public_key(content) if content.startswith(b"ssh-") else pem.load_pem_public_key(content)
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise UsageError("records.bad_public_key", path=path)
    return key.public_bytes_raw().hex()


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except OSError as error:
        raise UsageError("records.unreadable", path=path, cause=cause_of(error)) from None


def with_proof(signature: Body, key: Ed25519PrivateKey) -> Body:
    signed = signature | {"public_key": key.public_key().public_bytes_raw().hex()}
    return signed | {"proof": key.sign(_message(signed)).hex()}


def proof_holds(signature: Body) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["public_key"]))
        key.verify(bytes.fromhex(signature["proof"]), _message(signature))
    except (InvalidSignature, ValueError, TypeError):
        return False
    return True


def _message(signature: Body) -> bytes:
    return canonical({name: value for name, value in signature.items() if name != "proof"})
