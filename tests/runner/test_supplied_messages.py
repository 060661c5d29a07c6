"""The supplied messages do what the real ones do."""

import copy
import datetime
import importlib
import json
import random
import runpy
from pathlib import Path

import proto
import pytest
from google.cloud import language_v1, language_v2, speech_v1, vision_v1
from google.protobuf import json_format
from mlassay.runner.clients.supplied import exceptions, printing
from mlassay.runner.clients.supplied.messages import family_of

PACKAGES = {
    "vision": (vision_v1, family_of("vision")),
    "language": (language_v1, family_of("language")),
    "language_v2": (language_v2, family_of("language", "v2")),
    "speech": (speech_v1, family_of("speech")),
}


class Supplied:
    """All the supplied classes under one name, as a package has them."""

    def __getattr__(self, name):
        return next(family.kind(name) for _, family in PACKAGES.values() if family.has(name))


class Real:
    def __getattr__(self, name):
        return next(getattr(package, name) for package, _ in PACKAGES.values() if hasattr(package, name))


def drawn(descriptor, source, depth=0):
    """Some of a real message's fields, as a dictionary."""

    def value(field):
        if field.enum_type:
            return source.choice(field.enum_type.values).number
        if field.message_type is None:
            numbers = {field.TYPE_FLOAT: source.random(), field.TYPE_DOUBLE: source.random(), field.TYPE_BOOL: True}
            texts = {field.TYPE_STRING: source.choice(["", 'a "é"\n']), field.TYPE_BYTES: b"\xff\x00ab"}
            return {**numbers, **texts}.get(field.type, source.choice([0, 7]))
        if field.message_type.name == "Duration":
            return {"seconds": source.randrange(3), "nanos": source.choice([0, 300_000_000])}
        return drawn(field.message_type, source, depth + 1)

    fields, groups = {}, set()
    for field in descriptor.fields:
        inner = field.message_type
        is_left_out = inner is not None and (depth > 3 or inner.name in ("Any", "Timestamp"))
        if is_left_out or source.random() < 0.3 or (field.containing_oneof and field.containing_oneof in groups):
            continue
        groups.add(field.containing_oneof)
        if inner is not None and inner.GetOptions().map_entry:
            fields[field.name] = {"key": "value"}
        elif field.is_repeated:
            fields[field.name] = [value(field) for _ in range(source.randrange(3))]
        else:
            fields[field.name] = value(field)
    return fields


def read(value, like):
    """All that a program can read, with the real value as the guide."""
    descriptor = type(like).pb().DESCRIPTOR if isinstance(like, proto.Message) else getattr(like, "DESCRIPTOR", None)
    if descriptor is not None and hasattr(descriptor, "fields"):
        names = [field.name for field in descriptor.fields if getattr(field.message_type, "name", "") != "Timestamp"]
        return bool(value), {name: read(getattr(value, name), getattr(like, name)) for name in names}
    if hasattr(like, "keys"):
        return dict(value)
    if hasattr(like, "__len__") and not isinstance(like, (str, bytes)):
        return [read(one, other) for one, other in zip(value, like, strict=True)]
    return value, repr(value)


@pytest.mark.parametrize("name", PACKAGES)
def test_every_message_reads_and_prints_as_the_real_one(name):
    package, family = PACKAGES[name]
    source = random.Random(0)
    kinds = [kind for kind in family.schema.messages if hasattr(package, kind)]
    assert len(kinds) > 15
    for kind in kinds * 5:
        real_kind, own_kind = getattr(package, kind), family.kind(kind)
        fields = drawn(real_kind.pb().DESCRIPTOR, source)
        real, own = real_kind(copy.deepcopy(fields)), own_kind(fields)
        assert read(own, real) == read(real, real)
        assert own_kind.to_dict(own) == real_kind.to_dict(real)
        assert json.loads(own_kind.to_json(own)) == json.loads(real_kind.to_json(real))
        assert printing.to_json(own) == json_format.MessageToJson(real_kind.pb(real))
        assert str(own) == str(real)
        assert own == own_kind(real) == own_kind.from_json(real_kind.to_json(real)) == copy.deepcopy(own)


@pytest.mark.parametrize(
    "program",
    [
        "m.Image().nothing",
        "m.Image().nothing = 1",
        "m.Image(nothing=1)",
        "m.Image({'nothing': 1})",
        "m.Image(3)",
        "m.Image(source=m.Feature())",
        "m.Image()['content']",
        "hash(m.Image())",
        "r = m.Image(content='abcd').content",
        "r = m.Image(content=None, source=None) == m.Image()",
        "i = m.Image(); i.source.image_uri = 'u'; r = str(i), 'source' in i, bool(i)",
        "i = m.Image(); i.source.image_uri; r = str(i), 'source' in i, bool(i)",
        "i = m.Image(content=b'a'); del i.content; r = i.content",
        "s = m.ImageSource(); i = m.Image(source=s); s.image_uri = 'u'; r = i.source.image_uri",
        "m.Feature(max_results=2.0)",
        "m.Feature(max_results='2')",
        "m.Feature(max_results=2**31)",
        "m.Document(content=1)",
        "m.Document(type_='nothing')",
        "r = m.Document(content=b'abc', type='HTML').type",
        "d = m.Document(content='a'); d.gcs_content_uri = 'u'; r = d.content, d.gcs_content_uri",
        "r = m.Document.Type.HTML.name, m.Document.Type(1), m.Document.Type['HTML'] > 1, f'{m.Likelihood.LIKELY}'",
        "r = m.Sentiment(score=0.1).score, m.Sentiment(score=1).score",
        "e = m.Entity(); r = 'a' in e.metadata, e.metadata.get('a'), e.metadata['a']",
        "m.Entity().mentions[0]",
        "m.Entity().mentions + [1]",
        "json.dumps(m.Entity().mentions)",
        "m.ImageContext().language_hints.append(1)",
        "h = m.ImageContext().language_hints; h.extend('ba'); h.sort(); r = h == ['a', 'b']",
        "e = m.Entity(mentions=[{}, {'type_': 1}]); r = type(e.mentions[1:]), e.mentions.pop().type_, len(e.mentions)",
        "r = m.WordInfo(end_time=datetime.timedelta(seconds=1.5)).end_time.total_seconds(), m.WordInfo().end_time",
        "r = m.RecognitionConfig().enable_spoken_emojis, str(m.RecognitionConfig(enable_spoken_emojis=False))",
        "r = bool(m.AnnotateImageResponse().error), bool(m.AnnotateImageResponse().web_detection)",
    ],
)
def test_a_program_ends_as_with_the_real_messages(program):
    def outcome(messages):
        names = {"m": messages, "json": json, "datetime": datetime}
        try:
            exec(program, names)
        except Exception as error:
            return type(error)
        return repr(names["r"])

    assert outcome(Supplied()) == outcome(Real())


def test_exceptions_have_the_real_bases_and_codes():
    real = importlib.import_module("google.api_core.exceptions")
    for name, own in exceptions.CLASSES.items():
        assert own.__base__.__name__ == getattr(real, name).__base__.__name__
        assert getattr(own, "code", None) == getattr(getattr(real, name), "code", None)
    assert str(exceptions.CLASSES["InvalidArgument"]("No.")) == str(real.InvalidArgument("No."))


def test_the_schemas_are_those_of_the_installed_packages():
    tool = runpy.run_path(Path(__file__).parents[2] / "tools/google_schemas.py")
    assert tool["source"]() == tool["TARGET"].read_text(encoding="utf-8"), "run tools/google_schemas.py"
