"""The keys that the judge signs with.

Three are published: the one before, the one in use, and the next. So a platform that keeps a
copy of them already has the next one when it comes into use.
"""

import functools
import threading
import time
from typing import Any

from joserfc import jwt
from joserfc.jwk import RSAKey
from sqlalchemy import select

from grader.web.storage.database import Database
from grader.web.storage.lti_tables import SigningKey
from grader.web.storage.tables import now

_making = threading.Lock()


def stored(database: Database, *, rotate: bool = False) -> list[SigningKey]:
    """The newest first, which is the next. The first two are made when they are first needed."""
    with _making, database() as db:
        keys = list(db.scalars(select(SigningKey).order_by(SigningKey.id.desc())))
        for _ in range(max(2 - len(keys), rotate)):
            keys.insert(0, SigningKey(pem=_new_pem(), made_at=now()))
            db.add(keys[0])
        for retired in keys[3:]:
            db.delete(retired)
        if db.new:
            db.commit()
        return keys[:3]


def key_set(database: Database) -> dict[str, Any]:
    return {"keys": [_load(each.pem).as_dict(private=False) for each in stored(database)]}


def sign(database: Database, claims: dict[str, Any], seconds: int) -> str:
    key = _load(stored(database)[1].pem)
    issued = int(time.time()) - 5  # a platform whose clock is behind refuses a token from now
    times = {"iat": issued, "exp": issued + seconds}
    return jwt.encode({"alg": "RS256", "kid": key.kid}, claims | times, key)


def _new_pem() -> str:
    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@functools.lru_cache(8)
def _load(pem: str) -> RSAKey:
    key = RSAKey.import_key(pem, {"alg": "RS256", "use": "sig"})
    key.ensure_kid()
    return key
