"""Bytes as text, for every file that a person may have saved."""


def as_text(data: bytes) -> str:
    """UTF-8, UTF-16 with a byte order mark, or Windows-1252. Valid UTF-8 is always read as that.

    Raises `UnicodeDecodeError` for UTF-16 that is damaged.
    """
    import ftfy  # slow to load, and `--help` reads no file

    return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
