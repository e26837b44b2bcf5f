-- The stored format, as a new database gets it. A change here needs a step in migrations.py.
-- There are no primary keys: they would make a bulk load four times as slow.
create schema stored;

create table stored.format (application varchar, version integer);

create table stored.players (player_id integer, player varchar, sort_key varchar);

-- Every spelling that means a player, as names.player_key gives it. A merge adds to these.
create table stored.spellings (key varchar, player_id integer);

create table stored.sessions (session_id integer, key varchar, session varchar, date date);

create table stored.deals (
    deal_id bigint,  -- in the order of import
    session_id integer,
    game varchar,
    table_key varchar,
    "table" varchar,
    deal varchar,
    rules varchar,  -- the keys that differ from the defaults: key=value key=value
    result_only boolean,
    vela varchar,
    bring_in decimal(18, 2),  -- the least, in a deal with rounds; else null
    chip_value decimal(18, 6),
    cards_hash ubigint,  -- fingerprints.holdings without the names, or null
    file varchar,  -- the first that gave it, without its folder
    files varchar[],  -- all that have
    line integer,
    deal_rake decimal(18, 2),  -- as recorded
    stake decimal(18, 6),  -- the money for one unit or chip; null where there is no game
    time timestamp,  -- as recorded
    currency varchar  -- that its file named, if any; in a hand history, the price of a chip
);

create table stored.seats (
    deal_id bigint,
    player_id integer,
    seat smallint,
    -- As recorded.
    cards varchar,
    declared varchar,
    status varchar,
    last_bet boolean,
    stake decimal(18, 2),
    stack decimal(18, 2),
    result decimal(18, 2),
    digest ubigint,  -- fingerprints.seat_records, by which an import sees a change
    -- As scored.
    units bigint,
    net decimal(18, 2),
    hands varchar,
    foul boolean,
    folded boolean,
    show_order tinyint,
    put_in decimal(18, 2),
    won decimal(18, 2),
    -- Open Face: two columns as recorded, and two as scored.
    discards varchar,
    in_fantasyland boolean,
    royalties integer,
    fantasyland boolean,
    -- Chinese Poker, as recorded; null in a deal with no banker.
    banker boolean,
    bet decimal(18, 2),
    -- Rake, as recorded and as scored. Both are null in a deal that has none.
    written_rake decimal(18, 2),
    rake decimal(18, 2),
    -- Pineapple: cards and discards again, each card with its street; null where they have none.
    streets varchar,
    discard_streets varchar
);

-- Each pair that settles once, seen from the earlier seat. Telesina fills only net.
create table stored.pairs (
    deal_id bigint,
    player_id integer,
    opponent_id integer,
    front integer,
    middle integer,
    back integer,
    -- 1 for a row won, 0 for a tie and -1 for a row lost; null where rows were not compared.
    front_sign tinyint,
    middle_sign tinyint,
    back_sign tinyint,
    both_foul boolean,
    units integer,
    net decimal(18, 2)
);

create table stored.pots (
    deal_id bigint, player_id integer, pot tinyint, amount decimal(18, 2), won decimal(18, 2)
);

create table stored.actions (
    deal_id bigint,
    player_id integer,
    step integer,
    round tinyint,
    -- As recorded.
    written varchar,
    written_amount decimal(18, 2),
    -- As replayed.
    action varchar,
    amount decimal(18, 2),
    added decimal(18, 2),
    all_in boolean
);

create table stored.payments (
    payment_id bigint,
    session_id integer,
    game varchar,
    payer_id integer,
    payee_id integer,
    amount decimal(18, 2),
    file varchar,
    files varchar[],
    line integer
);

-- The deals and lines that an import left out, and the doubts that it was allowed to pass.
create table stored.notices (
    session_id integer,
    game varchar,
    "table" varchar,
    deal varchar,  -- null for a line that belongs to no deal
    doubt varchar,  -- its code; null for what was left out
    cause varchar,
    file varchar,  -- or sheet, without its folder
    line integer,
    source varchar  -- the file as stored.deals names it
);

-- Each import, payment, merge and removal that has not been taken back.
create table stored.changes (
    change_id integer,
    made_at timestamp,  -- by the clock of the machine that made it
    command varchar,
    detail varchar,
    last_deal_id bigint  -- the highest before it, so that the deals which it added need no list
);

-- How to take a change back: delete the rows that have these keys, and put back the old ones.
-- Both are Parquet, which names its columns, so a new column in a table needs nothing here.
create table stored.undo_steps (
    change_id integer, step integer, table_name varchar, keys blob, old_rows blob
);
