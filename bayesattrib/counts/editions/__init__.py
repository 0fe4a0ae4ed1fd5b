"""Finding what is an edition's doing and not an author's, and taking its evidence out."""
