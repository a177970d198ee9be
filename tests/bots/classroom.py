"""Thirty submissions, as a course system exports them: `python -m tests.bots.classroom FOLDER`."""

import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST = "def play(view):\n    return view.legal[0]\n"
CHANCY = "import random\ndef play(view):\n    return random.choice(view.legal)\n"
MARKUP = "Zed <img src=x onerror=alert(1)>" if sys.platform != "win32" else "Zed &lt;"
PLUS_PLUS = r"""#include <iostream>
#include <string>
int main() {
    for (std::string line; std::getline(std::cin, line);) {
        auto start = line.find("\"legal\":[\"") + 10;
        bool play = line.find("\"kind\":\"play\"") != std::string::npos;
        std::cout << (play ? line.substr(start, line.find('"', start) - start) : "") << std::endl;
    }
}
"""


def example(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")


def level(name):
    return (
        "import random\nfrom president import LEVELS\n"
        f"play = LEVELS[{name!r}](random.Random(random.random())).decide\n"
    )


NOISY = example("javascript/bot.js").replace("console.log(", "console.log('hm'); console.log(")

# Each student's files, and a part of what the results must say: nothing, a cause or an error.
SOUND = {
    "Ann Lee_1041_assignsubmission_file": {"bot.py": example("counter.py")},
    "bo": {"bot.py": FIRST, "notes.txt": "It plays low.", "__MACOSX/._bot.py": "\0"},
    "cy": {"project/src/bot.py": level("sharp"), "project/README.md": "# Mine"},
    "dee": {"my_bot (1).py": level("casual"), "test_it.py": "assert False"},
    "eli": {
        "bot.py": "import json, utils\nAT = json.load(open('weights.json'))['at']\n"
        "def play(view):\n    return utils.pick(view.legal, AT)\n",
        "utils.py": "def pick(moves, at):\n    return moves[min(at, len(moves) - 1)]\n",
        "weights.json": '{"at": 1}',
    },
    "fay": {"Bot.py": "def play(view):\n    return list(view.legal[0].cards)\n"},
    "gus": {"bot.py": "def play(view):\n    print('I hold', view.hand)\n    return view.legal[0]"},
    "=1+1": {"bot.py": CHANCY},
    MARKUP: {"bot.py": "\ufeffdef play(view):\r\n    return view.legal[-1]\r\n"},
    "山田 花子": {"bot.py": example("lookahead.py").replace("GUESSES = 16", "GUESSES = 2")},
}
MISNAMED = {"hal": {"bot.py": f"{FIRST}def give_back(view, count):\n    return view.hand[:count]"}}
FAULTY = {
    "ida": ({"bot.py": "def play(view):\n    return view.legal[1]\n"}, "IndexError"),
    "jo": ({"bot.py": "def play(view):\n    return '2'\n"}, "illegal answer"),
    "kim": ({"bot.py": "def play(view):\n    view.legal[0]\n"}, "illegal answer"),
    "lou": ({"bot.py": "def play(view):\n    return input('Your move? ')\n"}, "EOFError"),
    "max": ({"bot.py": "def play(view):\n    while True: print('hm')\n"}, "out of time"),
    "ned": ({"bot.py": "def play(view):\n    return play(view)\n"}, "RecursionError"),
}
UNLOADABLE = {
    "oli": ({"bot.py": "def play(view)\n    return view.legal[0]\n"}, "SyntaxError"),
    "pat": ({"bot.py": f"import tensorflaw\n{FIRST}"}, "No module named 'tensorflaw'"),
    "quin": ({"bot.py": FIRST.replace("play", "choose")}, "no function play"),
    "rae": ({"essay.pdf": "%PDF"}, "There is no bot"),
    "sam": ({"final.zip": "PK"}, "unpack it"),
    "tia": ({"Bot.java": example("java/Bot.java")}, "command.txt that says: java Bot.java"),
    "uma": ({"v1.py": FIRST, "v2.py": CHANCY}, "v1.py or v2.py"),
    "vic": ({"command.txt": "no-such-compiler bot.x"}, "no-such-compiler"),
}
# With the tool that each needs.
PROGRAMS = {
    "wen": ({"bot.js": example("javascript/bot.js"), "command.txt": "node bot.js\r\n"}, "node"),
    "xia": ({"Bot.java": example("java/Bot.java"), "command.txt": "java Bot"}, "javac"),
    "yan": ({"bot.cpp": PLUS_PLUS, "command.txt": "./bot"}, "g++"),
    "noisy": ({"bot.js": NOISY, "command.txt": "node bot.js"}, "node"),
    "uncompiled": ({"Bot.java": "class Bot { int }", "command.txt": "java Bot.java"}, "javac"),
}
BUILDS = {"xia": ["javac", "Bot.java"], "yan": ["g++", "bot.cpp", "-o", "bot"]}


def hand_in(folder, programs=tuple(PROGRAMS)):
    students = SOUND | MISNAMED | {name: it[0] for name, it in (FAULTY | UNLOADABLE).items()}
    students |= {name: PROGRAMS[name][0] for name in programs if shutil.which(PROGRAMS[name][1])}
    for student, files in students.items():
        for name, text in files.items():
            path = folder / student / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        if student in BUILDS:
            subprocess.run(BUILDS[student], cwd=folder / student, check=True)
    return list(students)


if __name__ == "__main__":
    hand_in(Path(sys.argv[1]))
