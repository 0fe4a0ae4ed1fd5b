"""The reading view: the disputed texts themselves, with the evidence marked on them."""
