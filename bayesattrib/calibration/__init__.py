"""Score held-out works and authors, and calibrate the odds on them."""
