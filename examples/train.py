"""Trains a policy, saves it as a bot, and enters it in the arena.

pip install ".[pettingzoo]" sb3-contrib
python examples/train.py trained/ [CPU_MINUTES]
"""

import sys
import time
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from president.arena import run_arena
from president.gymnasium import env

BOT = """\
from sb3_contrib import MaskablePPO

from president.gymnasium import env

model = MaskablePPO.load("policy.zip", device="cpu")


def policy(observation, mask):
    return model.predict(observation, action_masks=mask, deterministic=True)[0]


play = give = env().as_bot(policy)
"""

folder, minutes = Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 10
torch.set_num_threads(1)  # More cost more than they gain, with so small a network.
torch.distributions.Distribution.set_default_validate_args(False)

model = MaskablePPO(
    "MlpPolicy",
    DummyVecEnv([lambda: env("standard", opponents="casual")] * 64),
    policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
    learning_rate=1e-3,
    n_steps=128,
    batch_size=1024,
    n_epochs=3,
    gamma=0.95,  # A round is about fifteen decisions, and later rounds hardly depend on them.
    gae_lambda=0.9,
    ent_coef=0.01,
    seed=0,
    device="cpu",
)
while time.process_time() < minutes * 60:
    model.learn(1, reset_num_timesteps=False)  # One batch of experience.
print(f"Trained on {model.num_timesteps:,} decisions.")

folder.mkdir(exist_ok=True)
model.save(folder / "policy.zip")
(folder / "bot.py").write_text(BOT)
print(run_arena([folder, "casual", "casual", "casual"], seed=0).as_text())
