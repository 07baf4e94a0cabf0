"""A real Dask scheduler and workers on loopback, each worker with a cache of its own."""

import contextlib
import datetime
import ipaddress
import json
import os
import subprocess
import sys

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support import eventually

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def write_certificates(folder):
    """One self-signed certificate, which serves as the authority and as everyone's identity."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=test cluster")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    loopback = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([loopback]), critical=False)
        .sign(key, hashes.SHA256())
    )
    folder.mkdir()
    pem = serialization.Encoding.PEM
    for file in ("ca.pem", "cert.pem"):
        (folder / file).write_bytes(certificate.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return folder


class LoopbackCluster(contextlib.ExitStack):
    def __init__(self, folder, tls=None):
        super().__init__()
        self.folder = folder
        self.options = list(LOOPBACK)
        if tls:
            self.options += ["--protocol", "tls", "--tls-ca-file", tls / "ca.pem"]
            self.options += ["--tls-cert", tls / "cert.pem", "--tls-key", tls / "key.pem"]

    def start_scheduler(self, port="0"):
        file = self.folder / "scheduler.json"
        file.unlink(missing_ok=True)
        arguments = ["scheduler", "--port", port, "--scheduler-file", file]
        self.scheduler = self._start("scheduler", arguments)
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, name, **env):
        process = self._start(name, ["worker", self.address, "--nthreads", "1", "--no-nanny"], env)
        eventually(lambda: "Registered to" in (self.folder / f"{name}.log").read_text())
        return process

    def cache_of(self, name):
        return self.folder / f"{name}-cache"

    def _start(self, name, arguments, env=None):
        own = {"GRADER_CACHE": self.cache_of(name), "DASK_TEMPORARY_DIRECTORY": self.folder}
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *self.options],
                env=os.environ | own | (env or {}),
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.callback(process.wait)
        self.callback(process.kill)
        return process
