"""Stage 6: score held-out works, and calibrate the odds on them."""
