"""Learning from unlabelled calls, and telling the recogniser what to listen for."""
