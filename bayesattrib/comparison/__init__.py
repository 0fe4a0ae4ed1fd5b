"""The established methods that stand beside the odds."""
