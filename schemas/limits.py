"""The stated limits. Each is far above real use, and keeps the arithmetic inside 64 bits."""

LINE_LENGTH = 100_000
NAME_LENGTH = 200
PLAYERS_IN_A_RESULT = 1_000
COLUMNS = 2_000
AMOUNT = 10**10
UNITS = 10_000
UNPACKED_BYTES = 512 * 2**20
WORKBOOK_CELLS = 30_000_000
HEADER_ROW = 10_000
