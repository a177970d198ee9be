"""The least that a bot can be. Try it: president arena examples/first.py casual casual casual"""


def play(view):
    return view.legal[0]
