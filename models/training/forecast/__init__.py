"""Train the book forecast and the sequential forecast, by the paper's recipes and by better ones."""
