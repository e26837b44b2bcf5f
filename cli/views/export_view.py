"""Every deal of an archive, as a notebook or a table that can be read again."""

from scorepad.cli.output.destination import Output
from scorepad.library.archive import Archive
from scorepad.library.backup import Backup

_SPELLINGS = """
    select spellings.key, player from stored.spellings join stored.players using (player_id)
"""


def merges_in(archive: Archive) -> dict[str, str]:
    """The name that each stored spelling stands for, by its key. Files have no merges."""
    if archive.is_only_files:
        return {}
    with archive.connected() as connection:
        return dict(connection.execute(_SPELLINGS).fetchall())


def write_deals(archive: Archive, output: Output) -> Backup:
    backup = Backup(archive)
    if output.format == "notebook":
        with output.stream() as stream:
            stream.write(backup.notebook())
    else:
        output.table(backup.table())
    return backup
