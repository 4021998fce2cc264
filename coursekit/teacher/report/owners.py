"""Decides whose each hand-in is. Where the facts fall short or disagree, it leaves a doubt."""

from collections import Counter, defaultdict

from coursekit.teacher.report.handins import BREAKS, HandIn
from coursekit.teacher.report.names import Learner, Register, key, within

Answers = dict[str, list[str]]  # by a question's key: the owners, or none to leave the work out


def sort_out(hand_ins: list[HandIn], listed: list[Learner], answers: Answers) -> list[Learner]:
    """Fill in the owners, and give all the learners. Without a list, the hand-ins make one."""
    made: dict[str, Learner] = {}
    for each in sorted(hand_ins, key=lambda each: (key(each.name), each.name.islower())):
        if each.name and (each.notebooks or each.sender or ".ipynb" in each.shown):
            ids = [each.account] if each.account else []
            made.setdefault(each.account or key(each.name), Learner(each.name, ids))
    register, held = Register(listed or list(made.values())), defaultdict(list)
    uses = Counter((each.lasting_key, lesson) for each in hand_ins for lesson in each.lessons)
    for each in hand_ins:
        _match(each, register, bool(listed))
        # An answer lasts from week to week only for a name that can be no other learner's.
        is_unique = each.name and all(uses[each.lasting_key, n] == 1 for n in each.lessons)
        is_wrapper = hand_ins[1:] and all(each.name in other.pieces for other in hand_ins)
        is_alias = (each.doubt or not listed) and len(each.owners) < 2 and not is_wrapper
        if each.lessons and (each.id or each.account or (is_unique and is_alias)):
            each.key = each.lasting_key
        _settle(each, answers, register, bool(listed))
        for owner in each.owners if each.lessons and not each.doubt else []:
            held[owner].append(each)
    # With no list, two learners who share no lesson may be one learner under two names.
    loose = [] if listed else [one for one in held if not any(h.is_settled for h in held[one])]
    lessons = {one: frozenset(n for each in held[one] for n in each.lessons) for one in loose}
    kinds = {kind: one for one, kind in lessons.items()}
    for owner, own in held.items():
        halves = [kinds[kind] for kind in kinds if kind.isdisjoint(lessons.get(owner, kind))]
        for each in (each for each in own if not each.is_settled):
            if rival := next((h for h in own if _may_be_two(each, h, bool(listed))), None):
                each.doubt = f"It has the name {owner.name}, and so does {rival.shown}."
            elif halves and not each.sender:
                each.doubt = f"{owner.name} may have work under another name. A class list helps."
                each.owners = [owner, *halves]
    return list(register.by_title.values())


def _match(each: HandIn, register: Register, has_list: bool) -> None:
    pieces = each.pieces if has_list or each.typed else []
    logins = [text for text in [each.sender, *pieces] if len(text) > 2]  # 07 may be a lesson
    by_id = [one for text in [each.account, *logins] for one in register.with_id(text)]
    sent = register.called(each.sender if has_list or each.name == each.typed else each.name)
    by_name = sent + [one for piece in pieces for one in register.called(piece)]
    named = by_id + [one for one in by_name if not any(within(one.name, o.name) for o in by_id)]
    inside = [one for piece in pieces for one in register.inside(piece) if one not in by_name]
    typed = register.called(each.typed)
    typed = typed or [one for part in BREAKS.split(each.typed) for one in register.called(part)]
    is_short = any(within(each.typed, one.name) for one in named)
    each.owners = found = list(dict.fromkeys(named + inside + ([] if is_short else typed)))
    near, each.is_named = register.near(each.sender or each.place), bool(named)
    if len(found) > 1:
        each.doubt = f"It has the names of {' and '.join(one.title for one in found)}."
    elif not found:
        each.doubt = "No name on the class list fits it." if has_list else "It has no name."
    elif each.sender and not (sent or by_id):
        each.doubt = f"It was sent by {each.sender}, who is not on the class list."
    elif not named and (near and found[0] not in near or each.typed and not typed):
        each.doubt = "That does not fit the name of the file or its folder."
    if each.doubt and len(found) < 2:
        each.owners = list(dict.fromkeys(near + found + register.near(each.typed)))


def _settle(each: HandIn, answers: Answers, register: Register, has_list: bool) -> None:
    about, owners = each.file_key if each.file_key in answers else each.key, []
    for name in answers.get(about, []):
        titled = register.by_title.get(key(name))
        found = [titled] if titled else register.called(name)
        if not found and (not has_list or key(name) == key(each.name)):
            found = [register.by_title.setdefault(key(name), Learner(name, title=name))]
        if len(found) != 1:
            each.doubt = f'The answer "{name}" is not the name of one learner in the class.'
            each.key, each.owners = about, register.near(name) + each.owners
            return
        owners += found
    if about in answers:
        each.owners, each.doubt, each.is_settled = list(dict.fromkeys(owners)), "", True


def _may_be_two(one: HandIn, two: HandIn, has_list: bool) -> bool:
    """Whether a hand-in may not be from the learner who has the other, though the names agree."""
    is_twice = one is not two and bool(one.lessons & two.lessons)
    if one.sender and two.sender:
        return one.account != two.account or (is_twice and one.number != two.number)
    if one.id and two.id and one.id != two.id:  # with a list, this is one learner on two computers
        return not has_list
    if one.is_named:
        is_apart = one.parts[:-1] != two.parts[:-1] or not one.typed
        return is_twice and is_apart and two.is_named and not has_list
    if one.place != two.place:
        return is_twice or bool(one.place and two.place)
    return is_twice and not (one.place or one.id)
