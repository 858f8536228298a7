"""A question together with the part of a document that the encoder is shown."""
