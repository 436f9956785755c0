"""Splitting pasted commands into words, as bash, PowerShell or Windows' cmd would. Nothing is run or looked up.

`shlex` knows neither `$'...'`, which browsers write, nor which dollar signs start a variable.
"""

import re
import shlex

from toolcrib.importers.messages import fault_after
from toolcrib.messages import Text

# In `$top=5`, the dollar sign belongs to the key, whatever the shell would make of it.
_EXPANSION = r"(?!\$[a-z]\w*+=)\$\{?(?:env:)?(?P<variable>[A-Za-z_]\w*+)\}?|(?P<command>\$\([^()]{0,500}+\))"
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
_POWERSHELL = re.compile(
    rf"""(?sx) (?P<tick>`[^\S\n]*+\n|--%(?=\s)) | {_BETWEEN} | {_END} | @['"]\n(?P<literal>.*?)(?:\n['"]@|\Z)
    | '(?P<doubled>(?:[^']|'')*+)' | "(?P<ticked>(?:[^"`\\]|`.|\\"|\\|"")*+)" | {_EXPANSION} | `(?P<escaped>.)
    | (?P<open>['"]|(?<!\S)[“”‘’]) | (?P<plain>[\w./:=@%?-]++|.)"""
)
_IS_POWERSHELL = re.compile(r"""(?im)(?<!\S)`[^\S\n]*+\n|\$\{?env:|[{\[]\\?`"|[?&]`\$|\.exe +--% """)
# Only Windows has this name, and only PowerShell there has single quotes. Git Bash shows in other ways.
_IS_EXE = re.compile(r"""(?im)^.{0,9}\bcurl\.exe [^\n]{0,2000}?(?<= )'""")
_IS_BASH = re.compile(r" \\\n| \$'|'\\''")
_IN_TICKED = re.compile(rf'(?s)`(?P<letter>[nrt])|(?:`|"(?="))(?P<escaped>.)|{_EXPANSION}')
# Older Chrome put carets within plain quotes too, before each character outside this set and after a percent sign.
_OLD_CHROME = (
    r""""(?=[^"]*\^)(?:[\w\s:=+~'/.,?;()*`&-]|\^%\^?|\^\\[\[\]{}]|\^[^A-Za-z0-9\s_:=+~'/.,?;()*`-])*+"(?!\S)"""
)
# It has an underscore, or does not start as a percent escape does.
_CMD_VARIABLE = re.compile(r"%((?:[A-Z]++_|(?![A-F][0-9A-F])[A-Z])[A-Z0-9_]++)%")
_IS_CMD = re.compile(
    r'(?i)\bcurl(?:\.exe)?(?: +-[\w-]+| +[A-Z]+){0,9} +\^"|[ "]\^ *\n| "\[?\{""\w|'
    rf"(?:\bcurl| -H| --data[\w-]{{0,9}}) {_OLD_CHROME}|"
    rf'(?:-H|--header) "[\w-]++: [\w -]{{0,20}}{_CMD_VARIABLE.pattern}"'
)
# Within any other plain quotes, cmd leaves a caret alone.
_CARET = re.compile(rf'(?s)\^ *\n(\n)?|\^(.)|(?<!\S)({_OLD_CHROME})|("(?:[^"\\\n]|\\.)*+"?)')
_ESCAPED_JSON = re.compile(r'[\[{][\[{\s]*+(?:\\"|""\w)')
_ESCAPED_QUOTE = re.compile(r'(?<!\\)(\\++)"|""')
_IN_QUOTES = re.compile(rf'\\\n|\\(?P<escaped>["\\$`])|{_EXPANSION}')
_ANSI = re.compile(rb"(?s)\\(?:x([0-9a-fA-F]{1,2})|([0-7]{1,3})|u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|(.))")
_ANSI_LETTERS = dict(zip(b"abefnrtv\\'\"?", b"\a\b\x1b\f\n\r\t\v\\'\"?", strict=True))
_HERE_DOCUMENT = re.compile(r"""(?s)@-[\s\\]{0,20}<<-? ?["']?(\w+)["']? *\n(.*?)(?:\n\s{0,20}\1\b|\Z)""")


def split_commands(text: str) -> list[list[str]]:
    """The words of each command. A variable, whose value is unknown, is respelled as `{{NAME}}`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    is_cmd = _IS_CMD.search(text)
    if _IS_POWERSHELL.search(text) or (_IS_EXE.search(text) and not (is_cmd or _IS_BASH.search(text))):
        dialect = _POWERSHELL
    elif is_cmd:
        dialect, text = _CMD, _CARET.sub(_without_carets, _CMD_VARIABLE.sub(r"{{\1}}", text))
    else:
        dialect, text = _BASH, _HERE_DOCUMENT.sub(lambda match: shlex.quote(match[2]), text)
    commands: list[list[list[str]]] = [[]]
    in_word = False
    for match in dialect.finditer(text):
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
    words = (["".join(pieces) for pieces in command] for command in commands if command)
    return [[_as_received(word, dialect is _POWERSHELL) for word in command] for command in words]


def _without_carets(match: re.Match[str]) -> str:
    return re.sub(r"\^(.)", r"\1", match[3]) if match[3] else match[1] or match[2] or match[4] or ""


def _as_received(word: str, is_powershell: bool) -> str:
    """Windows PowerShell passes a word on unchanged, so its quotes are escaped a second time, for the program.

    PowerShell 7 needs no such escapes. A word has them if none of its quotes is bare, as no JSON can look like that.
    """
    if (is_powershell and not re.search(r'(?<!\\)"', word)) or _ESCAPED_JSON.match(word):
        return _ESCAPED_QUOTE.sub(lambda match: "\\" * (len(match[1] or "") // 2) + '"', word)
    return word


def _piece(match: re.Match[str]) -> str:
    text = match[match.lastgroup] if match.lastgroup else ""
    match match.lastgroup:
        case "variable":
            return "{{" + text + "}}"
        case "command":
            return "{{value}}"
        case "quoted":
            return _IN_QUOTES.sub(_piece, text)
        case "doubled":
            return text.replace("''", "'")
        case "ticked":
            return _IN_TICKED.sub(_piece, text)
        case "letter":
            return chr(_ANSI_LETTERS[ord(text)])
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
