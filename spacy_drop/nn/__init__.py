"""The networks, in plain torch.

B is the batch, T word pieces, Q those of the question, S slots and M mentions.
"""
