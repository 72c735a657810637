"""Learning the table's chips, and counting a photo of a player's."""
