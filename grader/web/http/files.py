"""Files that are uploaded or downloaded."""

import re
from urllib.parse import quote

from starlette.responses import Response

from grader.source import Source


def download(name: str, content: bytes) -> Response:
    """Never shown in place, so that nobody's file can act as a page of this site."""
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    headers = {"Content-Disposition": disposition}
    return Response(content, headers=headers, media_type="application/octet-stream")


def with_plain_name(file: Source) -> Source:
    """Without folders or anything that a file system or a header could stumble over."""
    name = re.sub(r'[<>:"|?*]', "_", re.split(r"[/\\]", file.name)[-1])
    return Source("".join(filter(str.isprintable, name))[-60:].strip(". ") or "file", file.data)
