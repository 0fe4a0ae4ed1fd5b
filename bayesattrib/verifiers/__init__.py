"""The established same-author scores, which stand beside the model in verification."""
