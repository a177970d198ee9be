"""Training the expert: `python -m president.training`. Playing it needs no PyTorch."""
