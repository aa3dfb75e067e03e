"""Bounds on input, far above real use, so that bad input is refused before it does harm."""

MEGABYTE = 1024 * 1024

LINE_LENGTH = 4 * MEGABYTE
NESTING = 32
PLAYERS = 12
NAME_LENGTH = 200
NUMBER = 10**9
JSON_VALUES = 2_000_000
VALUES_ON_ANY_LINE = 16  # Of a game's lines with extra fields, only those past this are counted.
EVENTS_IN_A_GAME = 1_500_000  # Room for the most hands, with each trick's winner.
HANDS_IN_A_GAME = 20_000
EVENTS_WITH_NO_PLAY = 2_000  # In a row, with no deal or decision either.
UNREADABLE_LINES_IN_A_GAME = 1_000
UNREADABLE_GAMES_IN_A_ROW = 1_000

# WHOLE_FILE, LINES and ROWS bind a streamed file only in what must be held at one time.
WHOLE_FILE = 64 * MEGABYTE
LINES = 2_000_000
STREAMED_GAME = 256 * MEGABYTE
UPLOAD = 64 * MEGABYTE
UNPACKED = 64 * MEGABYTE
GZIP_RATIO = 100
FILES_IN_A_ZIP = 10_000
ZIPS_DEEP = 4
CELLS = 4_000_000
ROWS = 600_000
ROWS_IN_A_SHEET = 100_000
COLUMNS_IN_A_SHEET = 2_000
CELLS_IN_A_SHEET = 2_000_000
TAGS_IN_A_WORKBOOK = 2_000_000
SETTINGS_FILE = MEGABYTE

MATCHES_IN_A_HAND = 400_000
PATTERN_SECONDS = 1.0
CLAIM_POSITIONS = 100_000
