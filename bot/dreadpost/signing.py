"""Ed25519 signatures, with which a closed game vouches for its exports. Keys and signatures are in hex.

The seal cannot cover words, which may be mended or erased after it is posted. So it covers a key that signs them.
"""


def public_key(secret: str) -> str:
    from Cryptodome.Signature import eddsa

    return eddsa.import_private_key(bytes.fromhex(secret)).public_key().export_key(format="raw").hex()


def sign(secret: str, message: bytes) -> str:
    from Cryptodome.Signature import eddsa

    return eddsa.new(eddsa.import_private_key(bytes.fromhex(secret)), "rfc8032").sign(message).hex()


def is_signed(key: str, message: bytes, signature: str) -> bool:
    from Cryptodome.Signature import eddsa

    try:
        eddsa.new(eddsa.import_public_key(bytes.fromhex(key)), "rfc8032").verify(message, bytes.fromhex(signature))
    except ValueError:
        return False
    return True
