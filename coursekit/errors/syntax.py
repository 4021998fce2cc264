"""Lines that Python cannot read. A guess is confirmed by mending the line and reading it again."""

import ast
import keyword
import linecache
import re
import sys
import traceback
import unicodedata
from collections.abc import Callable, Iterator

from coursekit.errors.values import nearest
from gamelib.game import METHODS

_BLOCK = r"(?:if|elif|else|for|while|def|class|try|except)"
_PASTED = dict(zip("−–—×÷（）：，≤≥≠∞", [*"---*/():,", "<=", ">=", "!=", "math.inf"], strict=True))
_PASTED |= {"²": "** 2", "³": "** 3"}
_CURLY = "“”„‘’´"
_GAP = r"""(?<=[\w)\]"']) +(?=[\w"'(])"""  # between two things that stand side by side
_NAME = re.compile(r"\b[a-zA-Z_]\w*")
_CLOSER = {"(": ")", "[": "]", "{": "}"}
_STRING_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")


def _keyword(found: re.Match[str]) -> str:
    word = found[0]
    return word if keyword.iskeyword(word) else nearest(word, keyword.kwlist, 0.65) or word


# What to look for, what to put in its place, and what to say if the line can then be read.
_MENDS: list[tuple[str, str | Callable[[re.Match[str]], str], str]] = [
    (r"(?<![\w.])(?:[.XO]{3} ?){2}[.XO]{3}", r'"\g<0>"', "A board is text, so it needs quotes."),
    (r"((?:[(,\[]|==) *)([-+*/])(?=[,)\]:])", r'\1"\2"', "Is that sign meant as text?"),
    (r"(?<=[+=(, ])[!?]+(?= *(?:$|[+),]))", r'"\g<0>"', "Is that sign meant as text?"),
    (r"(\brange\([^():]*): *", r"\1, ", "`range` takes a comma between its numbers."),
    (r"(?<=\w)(?<!print)\(([^()\"]*:[^()\"]*)\)", r"[\1]", "A slice needs square brackets."),
    (r"(= *)if +(.*?):?$", r"\1\2", "A test needs no `if` to give its answer."),
    (r"^(break|continue) *\(\)", r"\1", "This word takes no brackets."),
    (r", *,", ",", "There is one comma too many."),
    (r"^(else +if|elseif|elsif)\b", "elif", "Python's word for this is `elif`."),
    (r"^else(?= +[^: ].*:$)", "elif", "`else` takes no test. For another test, use `elif`."),
    (r"^elif(?= *:)", "else", "`elif` needs a test. For everything else, use `else`."),
    (rf"^({_BLOCK}\b.*?) *(?<!:)[;{{]?$", r"\1:", "This line must end with a colon, `:`."),
    (r"^(def \w+) *:", r"\1():", "A `def` needs round brackets after its name."),
    (r"=([<>!])", r"\1=", "The `=` comes second in `>=`, `<=` and `!=`."),
    (r"([<>!=+*/-]) +=", r"\1=", "There must be no space inside a sign such as `>=` or `==`."),
    (r"<>|!==|=/=|\bnot *==?", "!=", 'To ask "is not equal to", write `!=`.'),
    (r"^return *=", "return ", "`return` needs no `=` after it."),
    (r"""(?<=["\w)]) *=(?!=)(?=[^{}]*\})""", ":", "A dictionary has `:` after each key."),
    (r"(?<![=<>!+*/-])=(?!=)", "==", "One `=` stores a value. To compare, use two: `==`."),
    (r" *&& *", " and ", "Python writes `and`, not `&&`."),
    (r" *\|\| *", " or ", "Python writes `or`, not `||`."),
    (r"!(?!=) *", "not ", "Python writes `not`, not `!`."),
    (r" *([+-])\1$", r" \1= 1", "Python has no `++` or `--`."),
    (r"\.\.\. *(?=[\w(\[\"'-])| *\.\.\.(?! *[\w(\[\"'-])", "",
     "The `...` only marks the gap, so delete it."),
    (r"(?<== )\d{1,3}([, ]\d{3})+$", lambda found: re.sub("[, ]", "", found[0]),
     "One number is written with no commas or spaces."),
    (r"(?<![\w.])(?<!\d,)0+(?=\d)", "", "A number cannot start with a 0."),
    (r"^print +(.+)", r"print(\1)", "`print` needs round brackets."),
    (r"\b(?i:if|elif|else|for|while|def|class|return|and|or|not|in|is|import|from)\b",
     lambda found: found[0].lower(), "Python's own words are in small letters."),
    (r"^[a-z]{2,}(?=[ :])", _keyword, "Is the first word misspelt?"),
    (r"^for (each|every|all)\b", "for", "Python writes plain `for`."),
    (r"^(for +[\w, ]+?) +(?:of|=|on) +", r"\1 in ", "A `for` line needs the word `in`."),
    (r"^(for [\w, ]*\w) +(?=\w+ +in\b)", r"\1, ", "Put a comma between the names."),
    (r"\b(for \w+) +(?!in\b)", r"\1 in ", "A `for` line needs the word `in`."),
    (r"\bis +(in|not in)\b", r"\1", "`in` needs no `is` before it."),
    (r"(\w+) *([<>=!]=|[<>])( *\S+ +(?:and|or) +)(?=[<>=!])", r"\1 \2\3\1 ",
     "Each side of `and` or `or` must be a whole test."),
    (r"(?<=[\w)\]]) +[xX] +(?=[\w(])|(?<=\d) *[xX] *(?=\d)", " * ", "Python multiplies with `*`."),
    (r"\b(\d+)(?=[a-zA-Z]\w*\b(?! *=[^=]))", r"\1 * ", "Did you mean to multiply? That needs `*`."),
    (r"^(\w+)-([a-z]\w+)(?= *=)", r"\1_\2", "A name cannot have a `-` in it."),
    (r"^(def \w+) *\[(.*)\]", r"\1(\2)", "A `def` needs round brackets, not square ones."),
    (r"(?<=\d) +(?=\d[^(\[]*[)\]])", ", ", "Numbers in a row need commas."),
]  # fmt: skip

# What to say when Python's own message has already named the fault.
_MESSAGES = {
    r"expected an indented block.* line (\d+)": (
        "Line {0} ends with a colon, so it needs at least one line under it that starts 4 spaces "
        "further in."
    ),
    "inconsistent use of tabs": (
        "Some lines here start with tabs and some with spaces. Delete the gap at the start of "
        "this line and its neighbours, and type spaces."
    ),
    "'(break|continue)' (?:outside|not properly in) loop": (
        "`{0}` only works inside a loop. This one is not indented under a `for` or a `while`."
    ),
    "'return' outside": (
        "`return` only works inside a function. Indent this line under a `def`, and every line "
        "between them too."
    ),
    "unterminated (?:triple-quoted )?(?:f-)?string": (
        "Some text starts with a quote mark and never ends. Put the same kind of quote mark at "
        "both ends of it. Text with a `'` in it needs `\"` at its ends."
    ),
    r"^f-string: (?!invalid syntax|closing|unmatched '[)\]])": (
        "Python cannot read the text that starts with `f`. Check that each `{{` in it has a `}}`, "
        "with whole code between them, and that the text ends with its quote mark."
    ),
    r"closing parenthesis '(.)' does not match opening parenthesis '(.)'": (
        "A `{1}` is still open when this `{0}` comes. Check that each bracket has a partner of "
        "the same shape."
    ),
    r"unmatched '(.)'": "This `{0}` has no opening bracket. Every bracket needs a partner.",
    "cannot assign to function call|'function call' is an illegal": (
        "Round brackets make a call, and nothing can be stored in a call. A place in a list or a "
        "dictionary takes square ones."
    ),
    "cannot assign to|illegal expression for augmented": (
        "`=` stores what is on its right, so a name or a place to store it must come first."
    ),
}


def bad_syntax(error: SyntaxError) -> str:
    """A SyntaxError, an IndentationError or a TabError."""
    number, message = error.lineno or 1, str(error.msg)
    lines = [line.rstrip("\r\n") for line in linecache.getlines(error.filename or "")]
    for frame, _ in traceback.walk_tb(error.__traceback__) if not lines else ():
        if isinstance(cell := frame.f_locals.get("raw_cell"), str):
            lines = cell.splitlines()  # IPython finds some faults before it stores the cell
    if number > len(lines) or (error.text and error.text.strip() not in "\n".join(lines)):
        lines, number = [(error.text or "").strip("\r\n")], 1
    whole = lines[number - 1]
    indent = whole[: len(whole) - len(whole.lstrip(" \t"))]
    line = _STRING_OR_COMMENT.sub(lambda m: "" if m[0][0] == "#" else m[0], whole).strip(" \t")

    def reads(mended: str) -> bool:
        edited = [*lines[: number - 1], indent + mended, *lines[number:]]
        if len(lines) > 1 and _parses("\n".join(edited)):
            return True
        return _parses_alone(mended) and not _parses_alone(line)

    if found := re.match(r"invalid (?:non-printable )?character.*U\+(\w+)", message):
        return _pasted(chr(int(found[1], 16)))
    if "unterminated" in message and (curly := re.search(f"[{_CURLY}]", whole)):
        return _pasted(curly[0])
    code = _STRING_OR_COMMENT.sub("", line)
    for opener, closer in _CLOSER.items():
        is_open = code.count(opener) > code.count(closer) and reads(f"{line[:-1]}{closer}:")
        if f"'{opener}' was never closed" in message or (is_open and line.endswith(":")):
            return f"A `{opener}` on this line is never closed. Each one needs its `{closer}`."
    if found := re.search(r"""(?<=[=(, ])(""|'')(\w[\w ]*)|(?<![\w"'])(\w+)(""|'')""", line):
        word = found[2] or found[3]
        if reads(mended := line.replace(found[0], f'"{word}"')):
            return f"Text goes between the two quote marks. Try `{mended}`."
    if re.search("unexpected indent|unindent does not match", message):
        return _out_of_line(lines, number, "unexpected" in message)
    if not isinstance(error, IndentationError) and not re.search("outside|in loop", message):
        known = {*_NAME.findall("\n".join(lines)), *vars(sys.modules["__main__"]), *METHODS}
        if reply := _misshapen(line, known, reads):
            return reply
        below = re.match(r"\s*(and|or)\b", "".join(lines[number : number + 1]))
        if below and "expected ':'" in message:
            return f"Python stops reading before the `{below[1]}` below. Put both on one line."
        for mended, advice in _guesses(line):
            made_up = [n for n in _NAME.findall(mended) if n not in known and "_" not in n]
            if mended != line and all(map(keyword.iskeyword, made_up)) and reads(mended):
                return advice if len(mended) > 80 or "`" in mended else f"{advice} Try `{mended}`."
        words = re.fullmatch(r"(\w+ *= *)([a-zA-Z]+(?: [a-zA-Z]+)+)", line)
        if words and not indent and not _parses(line) and "else" not in message:
            return f'If these words are text, they need quotes: `{words[1]}"{words[2]}"`.'
        for gap in re.finditer(_GAP, line):
            before, after = line[: gap.start()], line[gap.end() :]
            if reads(f"{before} == {after}") and (indent or not re.fullmatch(r"[\w ]+", line)):
                return (
                    f"Nothing joins `{before.split()[-1]}` to what comes next. Put the missing "
                    "sign or word between them."
                )
    for pattern, advice in _MESSAGES.items():
        if found := re.search(pattern, message):
            return advice.format(*found.groups())
    return _unfinished(line, message, reads)


def _misshapen(line: str, known: set[str], reads: Callable[[str], bool]) -> str:
    """Slips for which the first mend that Python can read would be the wrong one."""
    code = _STRING_OR_COMMENT.sub('""', line)
    for name in sorted(known, key=lambda name: (-len(name), name)):
        spaced = rf"\b{re.escape(name).replace('_', ' +')}\b"
        if (
            "_" in name.strip("_")
            and reads(mended := re.sub(spaced, name, code))
            and mended != code
        ):
            return f"A name cannot have a space in it: did you mean `{name}`?"
    if re.match(r"return +if\b", code):
        return (
            "`if` cannot come straight after `return`. To choose between answers, start the line "
            "with `if`, and put a `return` under it. To give back True or False, leave `if` out."
        )
    if (found := re.match(r"(return +[\w.]+) *=(?![=<>!])", code)) and reads(
        f"{found[1]} =={code[found.end() :]}"
    ):
        return (
            "A `return` line cannot store anything with `=`. To give back a value, write only "
            "the value, and to compare, use two: `==`."
        )
    return ""


def _out_of_line(lines: list[str], number: int, too_far: bool) -> str:
    """Either this line or one above may be the one that is out of place."""
    start = "The spaces at the start of this line match no block that is open above it."
    if too_far:
        start = "This line starts further in than the line above, which does not end with a colon."
    movable = [
        n
        for n, line in enumerate(lines[:number], 1)
        if any(
            _parses("\n".join([*lines[: n - 1], moved, *lines[n:]]))
            for moved in ("    " + line, line.removeprefix("    "))
        )
    ]
    places = " and ".join(f"line {n}" if n < number else "this line" for n in movable[-3:])
    look = f"Look at the spaces before {places}." if places else "Compare it with the lines above."
    return f"{start} The lines of one block must line up. {look}"


def _guesses(line: str) -> Iterator[tuple[str, str]]:
    """Ways to mend a line: each in one place, then in every place. Text is never touched."""
    masked = _STRING_OR_COMMENT.sub(lambda m: '"' + "\0" * (len(m[0]) - 2) + '"', line)
    for pattern, new, advice in _MENDS:
        if (
            new == "=="
            and len(re.findall(pattern, line)) == 1
            and not re.match(f"{_BLOCK}|return", line)
        ):
            continue  # perhaps it was meant to store
        places = list(re.finditer(pattern, masked))
        for chosen in (*([place] for place in places), places):
            mended = masked
            for place in reversed(chosen):
                text = new(place) if callable(new) else place.expand(new)
                mended = mended[: place.start()] + text + mended[place.end() :]
            texts = iter(_STRING_OR_COMMENT.findall(line))
            yield re.sub('"\0*"', lambda m, t=texts: next(t, ""), mended), advice  # type: ignore[misc]


def _unfinished(line: str, message: str, reads: Callable[[str], bool]) -> str:
    first = re.split(r"\W", line)[0]
    if first in ("else", "elif") and _parses_alone(line):
        return (
            f"This `{first}` has no `if` to belong to. It must line up exactly under one that has "
            "no `else` yet. Every line between them must be further in, or be an `elif`."
        )
    if keyword.iskeyword(first) and re.match(r"\w+ *=[^=]", line):
        return f"`{first}` is one of Python's own words, so it cannot be a name. Choose another."
    body = line.removesuffix(":").rstrip()
    if body != line and reads(body):
        return "Only a line that starts with a word like `if`, `for` or `def` ends with a colon."
    ending = re.search(r"(\b(and|or|not|in|if|elif|else|while)|[-+*/%=<>!.]+)$", body)
    if ending and "..." not in ending[0] and reads(f"{body} x{line[len(body) :]}"):
        return f"Something is missing after `{ending[0]}`. Finish it on the same line."
    if re.match(rf"(def |class )?(?!({'|'.join(keyword.kwlist)}) )\w+ +\w+ *[=(:]", line):
        return "A name cannot have a space in it. Use `_` in one name, or a comma between two."
    if re.fullmatch(r"\w+( [\w,']+){2,}[.?!]?", line) and not keyword.iskeyword(first):
        return "Python reads this line as code. If it is a note, put `#` in front of it."
    if "forgot a comma" in message or "part of the string" in message:
        return "Two things stand side by side here, with no comma between them."
    return ""


def _pasted(character: str) -> str:
    if character in _CURLY:
        return (
            f'`{character}` is a curly quote, which Python cannot read. Type a straight one: `"`.'
        )
    if not character.isprintable() or unicodedata.category(character) == "Zs":
        return "This line holds an invisible character, perhaps pasted in. Type the line again."
    if plain := _PASTED.get(character):
        return f"Python cannot read the character `{character}`. Type `{plain}` in its place."
    return f"Python cannot read the character `{character}` outside quotes. What do you mean by it?"


def _parses(text: str) -> bool:
    try:
        ast.parse(text)
    except (SyntaxError, ValueError):
        return False
    return True


def _parses_alone(line: str) -> bool:
    before = "if x: pass\n" if re.match(r"(else|elif)\b", line) else ""
    return _parses(before + line + ("\n pass" if line.endswith(":") else ""))
