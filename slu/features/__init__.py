"""What is known of each word of a turn, as the detector and the tagger read it."""
