"""Each chart is a function of the results and an `ax`, whose label it sets to the alt text."""
