"""Training the expert: `python -m president.training`. Only learning needs PyTorch."""
