"""Files in memory, by their paths."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    """With no dates in it, so that the same content makes the same bytes."""
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return file.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
