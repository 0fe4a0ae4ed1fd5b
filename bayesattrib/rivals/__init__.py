"""The strongest published methods of attribution, which `evaluate` sets beside the models."""
