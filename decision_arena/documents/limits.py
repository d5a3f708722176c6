"""Sizes past which a file is refused. They are far above real use; references/reading.md states them."""

FILE_BYTES = 200 * 2**20
UNPACKED_BYTES = 2**30
STREAM_BYTES = 256 * 2**20
PAGES = 3_000
CELLS = 2_000_000
PIXELS = 150_000_000
# A parsed XML tree takes many times the size of its source, so the parts that are parsed whole have a lower limit.
XML_BYTES = 150 * 2**20
XML_ELEMENTS = 5_000_000
TEXT_BYTES = 50 * 2**20
TEXT_LINES = 1_000_000
CONVERSION_SECONDS = 180
