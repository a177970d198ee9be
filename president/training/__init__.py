"""Training the expert: `python -m president.training`. Only `learner` needs PyTorch."""
