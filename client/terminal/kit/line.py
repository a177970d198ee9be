"""A line being typed. prompt_toolkit's buffer edits it, with the keys that a shell has."""

from weakref import ref

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name

_LONGEST = 400
_READLINE = {
    "backward-char": ("left", "c-b"),
    "forward-char": ("right", "c-f"),
    "backward-word": ("c-left",),
    "forward-word": ("c-right",),
    "beginning-of-line": ("home", "c-a"),
    "end-of-line": ("end", "c-e"),
    "backward-delete-char": ("backspace",),
    "delete-char": ("delete", "c-d"),
    "unix-word-rubout": ("c-w",),
    "unix-line-discard": ("c-u",),
    "kill-line": ("c-k",),
    "yank": ("c-y",),
    "transpose-chars": ("c-t",),
}
_COMMANDS = {key: get_by_name(name) for name, keys in _READLINE.items() for key in keys}


class TypedLine(Buffer):
    def __init__(self, initial: str = "") -> None:
        super().__init__(document=Document(initial), multiline=False)

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.type(key)
        elif key in _COMMANDS:
            _COMMANDS[key].handler(_Press(self))

    def type(self, text: str) -> None:
        self.insert_text(text[: max(0, _LONGEST - len(self.text))])


class _Press(KeyPressEvent):
    """Aims a command at this buffer, which is in no window of the library's."""

    def __init__(self, buffer: Buffer) -> None:
        super().__init__(ref(get_app().key_processor), None, [], [], is_repeat=False)
        self._buffer = buffer

    @property
    def current_buffer(self) -> Buffer:
        return self._buffer
