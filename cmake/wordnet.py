"""Boils WordNet's nouns down to the graph that src/media/wordnet.cpp reads.

usage: wordnet.py WORDNET_FOLDER ADDED_LINKS OUTPUT

The output has WordNet's licence, a line for each meaning, and a line for each word, with an empty line between the
three. Fields are separated by tabs, and meanings are numbered from 0.

    meaning: name, uses in WordNet's corpus, 1 if it is very general, broader meanings, parts and substances
    word:    spelling, its common meanings
"""

import sys
from collections import Counter
from pathlib import Path

# WordNet's lexicographer files.
GENERAL, ANIMAL, FOOD, PERSON, PLANT = 3, 5, 13, 18, 20
NATURAL = {ANIMAL, FOOD, PLANT}
VISIBLE = NATURAL | {GENERAL, 6, 8, 17, 19, 22, 27}  # artifacts, body, objects, phenomena, processes, substances
TAXON = "07992450"  # "taxonomic group"
FEW_USES = 5  # below this, the order of a word's senses says little


class Meaning:
    def __init__(self, line):
        fields = line.split(" | ")[0].split()
        self.key, self.file = fields[0], int(fields[1])
        end = 4 + 2 * int(fields[3], 16)
        self.words = [word.lower() for word in fields[4:end:2]]
        pointers = list(zip(fields[end + 1 :: 4], fields[end + 2 :: 4]))
        self.is_instance = any(kind == "@i" for kind, _ in pointers)
        self.broader = [key for kind, key in pointers if kind in ("@", "@i")]
        self.parts = [key for kind, key in pointers if kind in ("%p", "%s")]
        self.members = [key for kind, key in pointers if kind == "%m"]
        self.uses = Counter()


def rows(file):
    return [line for line in file.read_text(encoding="latin-1").splitlines() if line and not line.startswith(" ")]


def common_senses(word, senses):
    """The senses that a label may have. A rare one would make a person a kind of dog, and a dog a kind of sausage."""
    senses = [sense for sense in senses if not sense.is_instance] or senses[:1]
    first = senses[0]
    most = max(sense.uses[word] for sense in senses)
    # Where another word comes first, ours is mostly a nickname.
    own = [sense for sense in senses if sense.file in VISIBLE and sense.words[0] == word]
    if first.file == PERSON:
        animals = [sense for sense in own if sense.file == ANIMAL]
        return animals[:1] if animals and most < FEW_USES else [first]  # tiger, primate
    kept = [first]
    if first.file not in VISIBLE:
        kept += own[:1] or [sense for sense in senses if sense.file in VISIBLE and most < FEW_USES][:1]
    for sense in own:
        is_frequent = sense.uses[word] * 5 >= most >= FEW_USES
        is_crop = {sense.file, first.file} == {FOOD, PLANT}
        is_creature = sense.file in NATURAL and most < FEW_USES and (first.file in NATURAL or sense in senses[:2])
        if is_frequent or is_crop or is_creature:
            kept.append(sense)
    return list(dict.fromkeys(kept))


def reachable(meanings, start, links):
    """Nearest first, from `start` itself."""
    found = [start]
    for meaning in found:
        found += [meanings[key] for key in dict.fromkeys(getattr(meaning, links)) if meanings[key] not in found]
    return found


def place_taxa(meanings):
    """WordNet files Felidae under groups, far from cats. Returns the taxa that are just another name for a creature."""
    taxa = {
        meaning
        for meaning in meanings.values()
        if meaning.file in (ANIMAL, PLANT) and meanings[TAXON] in reachable(meanings, meaning, "broader")
    }
    same, broader = {}, {}
    for taxon in taxa:
        members = [member for member in reachable(meanings, taxon, "members") if member not in taxa]
        lines = [reachable(meanings, member, "broader") for member in members]
        # Nearly all, since a family may list a stray such as its timber.
        votes = Counter(meaning for line in lines for meaning in line)
        shared = [meaning for line in lines for meaning in line if votes[meaning] >= 0.9 * len(lines)]
        if shared and shared[0] in members:
            same[taxon] = shared[0]
        elif shared:
            broader[taxon] = shared[0]
    for taxon, meaning in broader.items():
        taxon.broader = [meaning.key]
    return same


def add_links(file, all_senses, words):
    def sense(name):
        word, _, number = name.strip().replace(" ", "_").partition("#")
        return all_senses[word][int(number) - 1] if number else words[word][0]

    for line in rows(file):
        if line.startswith("#"):
            continue
        head, names = line.split(":")
        relation, name = head.split(" of ", 1)
        for other in names.split(","):
            if relation == "kinds":
                sense(other).broader.append(sense(name).key)
            elif relation == "signs":
                sense(name).parts.append(sense(other).key)
            else:
                words.setdefault(other.strip().replace(" ", "_"), []).insert(0, sense(name))


def main(folder, added_links, output):
    meanings = {meaning.key: meaning for meaning in map(Meaning, rows(folder / "data.noun"))}
    all_senses = {}
    for fields in map(str.split, rows(folder / "index.noun")):
        all_senses[fields[0]] = [meanings[key] for key in fields[-int(fields[2]) :]]
    for key, number, uses in map(str.split, rows(folder / "cntlist.rev")):
        word, _, kind = key.partition("%")
        if kind.startswith("1") and int(number) <= len(all_senses.get(word, [])):
            all_senses[word][int(number) - 1].uses[word] = int(uses)

    same = place_taxa(meanings)
    words = {word: [same.get(s, s) for s in common_senses(word, senses)] for word, senses in all_senses.items()}
    for word in all_senses:
        # "Shoes" are footwear, and not the situation that one is in.
        singular = words.get(word[:-1]) if word.endswith("s") else None
        is_thing = singular and singular[0].file in VISIBLE and singular[0].uses[word[:-1]] >= FEW_USES
        if is_thing and not any(sense.file in VISIBLE for sense in words[word]):
            words[word] = singular
    add_links(added_links, all_senses, words)
    for plural, singular, *_ in map(str.split, rows(folder / "noun.exc")):
        if singular in words:
            words.setdefault(plural, words[singular])

    numbers = {key: str(number) for number, key in enumerate(meanings)}

    def listed(keys):
        return " ".join(numbers[key] for key in dict.fromkeys(keys))

    def spelt(word):
        return word.replace("_", " ").replace("-", " ")

    with (folder / "data.noun").open(encoding="latin-1") as data:
        lines = [line.strip() for line in data if line.startswith(" ")]
    lines.append("")
    for meaning in meanings.values():
        # Its name is a word that means this above all, so that a search for it finds the right thing.
        names = [word for word in meaning.words if words[word][0] is meaning and not meaning.is_instance]
        name = max(names, key=meaning.uses.__getitem__, default="")
        fields = spelt(name), meaning.uses[name], int(meaning.file == GENERAL)
        lines.append("\t".join([*map(str, fields), listed(meaning.broader), listed(meaning.parts)]))
    lines.append("")
    by_spelling = {spelt(word): senses for word, senses in words.items()}
    lines += [f"{word}\t{listed(sense.key for sense in by_spelling[word])}" for word in sorted(by_spelling)]
    output.write_text("\n".join(lines) + "\n", encoding="latin-1")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
