"""Large collections made from ECB+, as folders of XML."""

import re
import string
from random import Random

_TOKEN = re.compile(r"(<token [^>]*>)([^<]*)")
_LETTER = re.compile(r"&\w+;|[A-Za-z]+")
_LIST = "ECBplus_coreference_sentences.csv"


def _substituted(xml, table):
    def word(found):
        return found[0] if found[0].startswith("&") else found[0].translate(table)

    return _TOKEN.sub(lambda token: token[1] + _LETTER.sub(word, token[2]), xml)


def distinct_stories(ecb, folder, copies):
    """Each copy but the first under its own letter substitution, so that copies share no words."""
    header, *rows = (ecb / _LIST).read_text().splitlines()
    listed = [header]
    for copy in range(copies):
        letters = "".join(Random(copy).sample(string.ascii_lowercase, 26)) if copy else string.ascii_lowercase
        table = str.maketrans(string.ascii_letters, letters + letters.upper())
        for file in ecb.glob("ECB+/*/*.xml"):
            topic, rest = file.name.split("_")
            xml = _substituted(file.read_text(), table).replace('note="', f'note="{copy}')
            (folder / f"{int(topic) + 100 * copy}_{rest}").write_text(xml)
        listed += [f"{int(row.split(',')[0]) + 100 * copy},{row.split(',', 1)[1]}" for row in rows if row]
    (folder / _LIST).write_text("\n".join(listed))
    return folder


def one_story(ecb, folder, documents):
    """The reports of one earthquake over and over, each copy with one word of its own."""
    files = sorted(ecb.glob("ECB+/37/*ecbplus.xml"))
    header, *rows = (ecb / _LIST).read_text().splitlines()
    listed = [header]
    for number in range(documents):
        file = files[number % len(files)]
        (folder / f"37_{number}ecbplus.xml").write_text(
            _TOKEN.sub(rf"\g<1>copy{number}", file.read_text(), 1)
        )
        own = (row.split(",") for row in rows if row.startswith(f"37,{file.stem[3:]},"))
        listed += [f"37,{number}ecbplus,{sentence}" for _, _, sentence in own]
    (folder / _LIST).write_text("\n".join(listed))
    return folder
