"""The rules of poker. Pure: no I/O, no clock and no global randomness, and money is whole numbers."""
