"""The stored format's version, and the steps that bring an older database up to it."""

from duckdb import DuckDBPyConnection

from scorepad.store.sql_files import sql_file

APPLICATION = "scorepad"
VERSION = 3
STEPS: dict[int, str] = {
    2: """
        create table stored.changes (
            change_id integer, made_at timestamp, command varchar, detail varchar,
            last_deal_id bigint
        );
        create table stored.undo_steps (
            change_id integer, step integer, table_name varchar, keys blob, old_rows blob
        );
        alter table stored.seats add column discards varchar;
        alter table stored.seats add column in_fantasyland boolean;
        alter table stored.seats add column royalties integer;
        alter table stored.seats add column fantasyland boolean;
        alter table stored.seats add column banker boolean;
        alter table stored.seats add column bet decimal(18, 2);
        alter table stored.seats add column written_rake decimal(18, 2);
        alter table stored.seats add column rake decimal(18, 2);
        alter table stored.deals add column deal_rake decimal(18, 2);
        alter table stored.deals add column stake decimal(18, 6);
        alter table stored.deals add column time timestamp;
        -- In format 1 the stake is the key unit or chip_value, and 1 where neither is set.
        update stored.deals
        set stake = coalesce(
            nullif(regexp_extract(rules, '(?:^| )(?:unit|chip_value)=([^ ]+)', 1), ''), '1'
        )::decimal(18, 6)
        where game is not null
    """,
    3: """
        alter table stored.seats add column streets varchar;
        alter table stored.seats add column discard_streets varchar;
        alter table stored.deals add column currency varchar;
        create table stored.notices (
            session_id integer, game varchar, "table" varchar, deal varchar, doubt varchar,
            cause varchar, file varchar, line integer, source varchar
        )
    """,
}
"""By version, the SQL that makes it from the version before.

To change the format: edit schema.sql, add the step here, raise VERSION, and add a fixture of the
new version to tests/store/fixtures. The fixtures of older versions stay.
"""


def create(connection: DuckDBPyConnection) -> None:
    """Give an empty database the tables of the present format."""
    connection.execute(sql_file("schema"))
    connection.execute(f"insert into stored.format values ('{APPLICATION}', {VERSION})")


def upgrade(connection: DuckDBPyConnection, version: int) -> None:
    """All the steps are one transaction."""
    connection.begin()
    for step in range(version + 1, VERSION + 1):
        connection.execute(STEPS[step])
    connection.execute(f"update stored.format set version = {VERSION}")
    connection.commit()
