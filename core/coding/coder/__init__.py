"""The trained model that gives a text its codes."""
