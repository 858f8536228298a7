"""The words and sentence patterns of the generator, apart from its logic."""
