"""The posterior of a PyMC model, by quadrature or by NUTS."""
