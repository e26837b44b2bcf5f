"""Remarks travel with a table, in its schema's metadata, so that no number loses its caveat."""

from collections.abc import Iterable

import pyarrow as pa

_KEY = b"remarks"


def with_remarks(table: pa.Table, remarks: Iterable[str]) -> pa.Table:
    text = "\n".join(remarks)
    return table.replace_schema_metadata({_KEY: text.encode(errors="replace")})


def remarks_of(table: pa.Table) -> list[str]:
    text = (table.schema.metadata or {}).get(_KEY, b"").decode()
    return text.split("\n") if text else []
