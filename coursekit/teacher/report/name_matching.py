"""People's names: finding one in a file's name, and how alike two are."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache
from itertools import permutations

from coursekit.course import in_order
from coursekit.progress import Lesson

_COPY = re.compile(
    r"\b(copy|kopie|copie|c[oó]pia|k[oó]pij?[aoe]?|kopya(sı)?|másolata?|копия|копія|salinan|bản sao"
    r"|αντίγραφο|نسخة|עותק)( ?\d+)?( (of|von|van|de|di|av|af|του|من|של))?\b"
    r"|的?(副本|拷贝|拷貝|複製)|の?コピー|의? ?(복사본|사본)|\bcheckpoint\b",
    re.I,
)
# Words that say what the work is. The second group are also surnames, when written as surnames.
_ABOUT_WORK = re.compile(
    r"\b((lessons?|week|wk|homework|hw|assignment|task|unit|version|attempt|draft|untitled|part"
    r"|final|exercises?)( ?\d+)?|v\d+|my (?=lessons|work)|notebooks?|submi(ssions?|tted( files)?)"
    r"|resubmi\w+|(student |class ?)?work|hand(ed)? ?ins?|downloads?|archive|backup|earlier|fixed"
    r"|finished|completed?|corrected|updated|latest|warm ups?|game trees?|minimax|alpha ?beta"
    r"|ipynb( checkpoints)?|\d{4} \d\d \d\d|(?-i:old|new\d*|late|done|OLD|NEW|LATE|DONE))\b"
    r"|^\W*(old|new|late|done|new folder)\W*$",
    re.I,
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@cache
def _titles() -> dict[Lesson, re.Pattern[str]]:
    """Each matches 07_minimax_in_code, 07 minimax, lesson 7 and the like, and a -2 after them."""
    titles = {}
    for lesson, path in in_order().items():
        number, *words = path.stem.split("_")
        rest = "".join(f"(?:[- ]+{word}" for word in words) + ")?" * len(words)
        start = f"(?:lesson[- ]*0?{lesson}|{number})"
        if isinstance(lesson, str):
            start = f"(?:warm[- ]?up[- ]+{lesson}|{lesson}(?=[- ]+{words[0]}))"
        whole = "[- ]+".join(words)
        titles[lesson] = re.compile(rf"\b(?:{start}{rest}|{whole})(?:-\d\b)*(?![a-z\d])", re.I)
    return titles


def name_in(text: str, lesson: Lesson | None = None) -> tuple[str, Lesson | None]:
    """What is left of a file's or folder's name without the title and such, and the title's lesson.

    A number alone is a title only if it is that of `lesson`, as it may be a register number.
    """
    text = unicodedata.normalize("NFC", text).replace("_", " ")
    text = _COPY.sub(" ", re.sub(r"\((\d+|\w+ copy)\)", " ", text))
    found = [
        (title, number)
        for number, pattern in _titles().items()
        for title in pattern.finditer(text)
        if number == lesson or re.search("[a-z]", title[0], re.I)
    ]
    title, number = max(found, key=lambda pair: len(pair[0][0]), default=(None, None))
    pieces = [text]
    if title:
        pieces = [text[: title.start()], text[title.end() :]]
        if pieces[0].strip(" -") or len(pieces[1]) == 2:  # a Mac numbers its copies: "... 2"
            pieces[1] = re.sub(r"^ \d$", "", pieces[1])
    kept = []
    for piece in pieces:
        for word in reversed(list(_ABOUT_WORK.finditer(piece.replace("-", " ")))):
            piece = f"{piece[: word.start()]} {piece[word.end() :]}"
        kept.append(piece)
    name = " ".join(re.sub(r"[(\[]\s*[)\]]", " ", " ".join(kept)).split())
    return re.sub(r"^[-–. ]+(?!\d)|[-–, ]+$|[. ]+$", "", name), number


def key(name: str) -> str:
    """The same for two spellings that differ only in capitals, spacing and punctuation."""
    text = unicodedata.normalize("NFKC", name).casefold()
    letters = (c if unicodedata.category(c)[0] in "LMNS" else " " for c in re.sub("['’]", "", text))
    return " ".join("".join(letters).split()) or text.strip()


@cache
def _words(name: str) -> tuple[str, ...]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key(name)))
    return tuple(word.lstrip("0") or "0" for word in plain.translate(_PLAIN_LETTERS).split())


@cache
def _spellings(name: str) -> frozenset[str]:
    words = _words(name)
    if len(words) > 5 or not has_letters(name):
        return frozenset([" ".join(words)])
    return frozenset(map("".join, permutations(words)))


def has_letters(name: str) -> bool:
    return any(letter.isalpha() for letter in name)


def same(one: str, other: str) -> bool:
    """The same but for accents, spaces and the order of the words: Zoë Roy and royzoe."""
    return bool(one and other) and not _spellings(one).isdisjoint(_spellings(other))


def within(part: str, whole: str) -> bool:
    """Whether one is the other, or part of it: Ann, Ann L or A Lee in Ann Lee."""
    short, long = _words(part), _words(whole)
    if len(long) == 1 and len(long[0]) > 5 and all(len(w) > 2 and w in long[0] for w in short):
        return bool(short)  # Canvas runs the words together
    fits = all(w in long or (len(w) == 1 and any(x.startswith(w) for x in long)) for w in short)
    return same(part, whole) or (fits and not set(short).isdisjoint(long))


def agree(one: str, other: str) -> bool:
    return within(one, other) or within(other, one)


def alike(one: str, other: str) -> bool:
    """Whether they agree, or one could be a slip for the other. Different numbers are no slip."""
    if agree(one, other):
        return True
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    text = "".join(_words(one))
    orders = ("".join(_words(other)), "".join(reversed(_words(other))))
    pairs = (SequenceMatcher(None, text, each) for each in orders)
    return any(pair.quick_ratio() > 0.82 and pair.ratio() > 0.82 for pair in pairs)
