"""Where a cluster is, and whether it is safe to talk to."""

import ipaddress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from grader.errors import InputError
from grader.locale import msg

TLS_FILES = ("ca.pem", "cert.pem", "key.pem")
_DEFAULT_PORT = 8786


@dataclass(frozen=True)
class Cluster:
    address: str
    tls_folder: Path | None = None

    @classmethod
    def from_options(
        cls, address: str | None, tls_folder: Path | None = None, insecure: bool = False
    ) -> "Cluster | None":
        if address is None:
            if tls_folder or insecure:
                raise InputError(msg("--cluster-tls and --cluster-insecure need --cluster ADDRESS"))
            return None
        scheme, host, port = _split(address, "tls" if tls_folder else "tcp")
        if (scheme == "tls") != (tls_folder is not None):
            raise InputError(
                msg(
                    "{address}: a tls:// address and --cluster-tls DIR go together", address=address
                )
            )
        if tls_folder and not all((tls_folder / name).is_file() for name in TLS_FILES):
            raise InputError(
                msg("{folder}: should hold {files}", folder=tls_folder, files=", ".join(TLS_FILES))
            )
        if scheme == "tcp" and not insecure and not is_loopback(host):
            raise InputError(
                msg(
                    "{address}: whoever reaches a scheduler can run code on its workers; give "
                    "--cluster-tls DIR, or --cluster-insecure on a network that you trust",
                    address=address,
                )
            )
        return cls(f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}", tls_folder)


def _split(address: str, default_scheme: str) -> tuple[str, str, int]:
    try:
        parts = urlsplit(address if "://" in address else f"{default_scheme}://{address}")
        if parts.scheme in ("tcp", "tls") and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORT
    except ValueError:
        pass
    raise InputError(
        msg(
            "{address}: is not a scheduler's address, such as tcp://127.0.0.1:8786", address=address
        )
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
