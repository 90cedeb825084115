"""From tagged words to values: catalogs, spoken numbers and dates, and the choice among candidates."""
