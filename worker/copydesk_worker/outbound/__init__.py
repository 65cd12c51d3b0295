"""What the clients of outside services share: search providers, embeddings, image services and sites."""
