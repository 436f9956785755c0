"""Splitting pasted commands into words, as bash or Windows' cmd would. Nothing is run or looked up.

`shlex` knows neither `$'...'`, which browsers write, nor which dollar signs start a variable.
"""

import re
import shlex

from toolcrib.importers.messages import fault_after
from toolcrib.messages import Text

_EXPANSION = r"\$\{?(?P<variable>[A-Za-z_]\w*+)\}?|(?P<command>\$\([^()]{0,500}+\))"
_BETWEEN = r"(?P<space>(?:[^\S\n]|(?<!\S)[\\`](?=[^\S\n]*+\n|[^\S\n]++-)\s|\n(?=\s{0,80}+-))++)"
_END = r"(?P<end>\n|\|\|?|&&|(?<!\S)[&;]|;(?!\S)|(?<!\S)(?:\#|\d?>)[^\n]*)"
_BASH = re.compile(
    rf"""(?sx) (?P<joint>\\[^\S\n]*+\n) | (?P<tick>`[^\S\n]*+\n) | {_BETWEEN} | {_END} | '(?P<literal>[^']*+)'
    | \$'(?P<ansi>(?:[^'\\]|\\.)*+)' | "(?P<quoted>(?:[^"\\]|\\.)*+)" | {_EXPANSION} | \\(?P<escaped>.)
    | (?P<open>\$?['"]|(?<!\S)[“”‘’]) | (?P<plain>[\w./:=@%?-]++|.)"""
)
_CMD = re.compile(
    rf"""(?sx) {_BETWEEN} | {_END} | "(?P<windows>(?:[^"\\]|\\.|"")*+)" | (?P<open>") | (?P<plain>[\w./:=@%?-]++|.)"""
)
_IS_CMD = re.compile(r'(?i)\bcurl(?:\.exe)?(?: +-[\w-]+| +[A-Z]+){0,9} +\^"|[ "]\^ *\n')
# Within plain quotes, cmd leaves a caret alone.
_CARET = re.compile(r'(?s)\^ *\n(\n)?|\^(.)|("(?:[^"\\\n]|\\.)*+"?)')
_IN_QUOTES = re.compile(rf'\\\n|\\(?P<escaped>["\\$`])|{_EXPANSION}')
_ANSI = re.compile(rb"(?s)\\(?:x([0-9a-fA-F]{1,2})|([0-7]{1,3})|u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|(.))")
_ANSI_LETTERS = dict(zip(b"abefnrtv\\'\"?", b"\a\b\x1b\f\n\r\t\v\\'\"?", strict=True))
_HERE_DOCUMENT = re.compile(r"""(?s)@-[\s\\]{0,20}<<-? ?["']?(\w+)["']? *\n(.*?)(?:\n\s{0,20}\1\b|\Z)""")


def split_commands(text: str) -> list[list[str]]:
    """The words of each command. A variable, whose value is unknown, is respelled as `{{NAME}}`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_cmd := bool(_IS_CMD.search(text)):
        text = _CARET.sub(lambda match: match[1] or match[2] or match[3] or "", text)
    else:
        text = _HERE_DOCUMENT.sub(lambda match: shlex.quote(match[2]), text)
    commands: list[list[list[str]]] = [[]]
    in_word = False
    for match in (_CMD if is_cmd else _BASH).finditer(text):
        kind = match.lastgroup
        if kind == "open":
            raise fault_after(text[: match.start()], Text("This quote is not closed, or is not a straight one."))
        if kind == "end":
            commands.append([])
        if kind in ("end", "space", "tick"):
            in_word = False
        elif kind != "joint":
            if not in_word:
                commands[-1].append([])
            commands[-1][-1].append(_piece(match))
            in_word = True
    return [["".join(pieces) for pieces in command] for command in commands if command]


def _piece(match: re.Match[str]) -> str:
    text = match[match.lastgroup] if match.lastgroup else ""
    match match.lastgroup:
        case "variable":
            return "{{" + text + "}}"
        case "command":
            return "{{value}}"
        case "quoted":
            return _IN_QUOTES.sub(_piece, text)
        case "windows":
            return re.sub(r'\\(["\\])|"(")', lambda each: each[1] or each[2], text)
        case "ansi":
            # Its escapes are bytes of UTF-8 or halves of a surrogate pair, depending on the browser.
            raw = _ANSI.sub(_unescaped, text.encode()).decode(errors="surrogateescape")
            return _joined_pairs(raw)
        case _:
            return text


def _unescaped(match: re.Match[bytes]) -> bytes:
    if match[1] or match[2]:
        return bytes([int(match[1], 16) if match[1] else int(match[2], 8) % 256])
    if digits := match[3] or match[4]:
        return chr(int(digits, 16)).encode(errors="surrogatepass")
    return bytes([_ANSI_LETTERS[match[5][0]]]) if match[5][0] in _ANSI_LETTERS else match[0]


def _joined_pairs(text: str) -> str:
    """Decode the bytes that were not UTF-8: a surrogate pair, or a Latin-1 letter such as Firefox's `\\xe9`."""

    def mended(match: re.Match[str]) -> str:
        raw = match[0].encode(errors="surrogateescape")
        try:
            return raw.decode(errors="surrogatepass").encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            return raw.decode("latin-1")

    return re.sub("[\udc80-\udcff]+", mended, text)
