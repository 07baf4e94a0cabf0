"""Files that are uploaded or downloaded."""

import re
from urllib.parse import quote

from starlette.responses import Response


def download(name: str, content: bytes) -> Response:
    """Never shown in place, so that nobody's file can act as a page of this site."""
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    headers = {"Content-Disposition": disposition}
    return Response(content, headers=headers, media_type="application/octet-stream")


def plain_file_name(name: str) -> str:
    """Without folders or anything that a file system or a header could stumble over."""
    name = re.sub(r'[<>:"|?*]', "_", re.split(r"[/\\]", name)[-1])
    return "".join(filter(str.isprintable, name))[-60:].strip(". ") or "file"
