"""What a Hugging Face encoder knows of words: as static vectors, or as a network that is tuned with ours."""
