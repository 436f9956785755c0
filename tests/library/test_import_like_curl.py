"""An imported command, called with its examples, sends what real cURL sends."""

import base64
import json
import random
import shlex
import shutil
import subprocess
from urllib.parse import quote

import pytest

from tests.library.importing import KEY, only
from tests.library.samples import examples, meaning

pytestmark = pytest.mark.skipif(not (shutil.which("curl") and shutil.which("bash")), reason="Needs curl and bash.")

JSON = "-H 'Content-Type: application/json'"
QUERY = "query Town($code: ID!, $n: Int = 3) { town(code: $code) { name } }"
SOAP = '<s:Envelope xmlns:s="urn:soap"><s:Body><Go xmlns="urn:a" a="1">\n <no>P&amp;1</no></Go></s:Body></s:Envelope>'
SIGNED_SOAP = f"""<s:Envelope xmlns:s="urn:soap" xmlns:w="urn:w"><s:Header><w:Security s:mustUnderstand="1">
<w:Username>bo</w:Username><w:Password Type="text">{KEY}</w:Password></w:Security></s:Header>
<s:Body><Go xmlns="urn:a" id="007"><no>1</no><no>&lt;2</no><note/></Go></s:Body></s:Envelope>"""
PICTURE = b"\x89PNG\r\n\x00\xff"

COMMANDS = [
    "'URL/search?q=shoes&api-version=2'",
    "'URL/x?zip=01067&price=19.90&big=12345678901234567890&tiny=1e-05&zero=-0&on=true&none=null'",
    "'URL/x?a=1&a=two&b[]=3&empty=&flag&q=a+b%2Bc%26d&fields=a,b#top' -g",
    "'URL/x?name=%D6%D0%CE%C4&city=%E4%B8%AD'",
    r"'URL/posts/\{raw\}/\[1\]?filter\[state\]=open&where=\{%22a%22:1\}'",
    r"-g 'URL/posts?filter[a,b]=1&ids={1,2}&path=a\[b'",
    "'URL/a%2Fb/c%20d;v=1/@me/x:run/'",
    "URL",
    "-I URL/x?a=1",
    "-I -G URL/x -d a=1",
    "-X DELETE URL/x/7?hard=true",
    "-X POST URL/x",
    f"-X POST URL/x {JSON}",
    "URL/x -d ''",
    "-G URL/x?a=1 -d b=2 --data-urlencode 'q=x&y z' --data-urlencode 'e=é'",
    "URL/x --url-query 'who=a b' --url-query '+raw=a%20b' -d c=1",
    "URL/x -d 'a=1&b[]=x&b[]=y' -d c=007 -d 'e=' --data-urlencode 't=1+1=2 & more'",
    "URL/x -d Action=List -d Version=2016-11-15 -d n=2",
    "URL/x -d 'name=%D6%D0%CE%C4'",
    "URL/x -d 'name=%D6%D0%CE%C4' -H 'Content-Type: application/x-www-form-urlencoded; charset=GBK'",
    "URL/x -d 'just some words'",
    "URL/write --data-binary 'cpu,host=a value=0.5 1700000000'",
    """URL/x -H 'Content-Type: application/x-www-form-urlencoded' -d '{"a": 1}'""",
    """URL/x --json '{"amount": 99999999999999.99, "no": null, "e": "", "l": [], "o": {}, "f": false, "z": 0}'""",
    """URL/x --json '{"a":' --json '1}' -H 'Accept: text/csv'""",
    f"""URL/x {JSON} -d '{{"mixed": [1, "a", null, {{"b": [[]]}}], "rows": [{{"a": 1}}, {{"a": null, "b": "2"}}]}}'""",
    f"""URL/x {JSON} -d '{{"text": "your order is [late]", "tag": "[WIP]", "dots": "...", "url": "http://a//b"}}'""",
    f"""URL/x {JSON} -d '[{{"id": 1}}, {{"id": 2}}]'""",
    f"URL/x {JSON} -d '{{}}'",
    f"URL/x {JSON} -d '[]'",
    f"""URL/x {JSON} -d '"text"'""",
    f"""'URL/x?id=1' {JSON} -d '{{"id": 2, "body": "b", "a b": 3, "城市": "北京"}}'""",
    f"""-XGET URL/_search {JSON} -d'\n{{"query": {{"match": {{"title": "sea"}}}}}}'""",
    f"""-X DELETE URL/x {JSON} -d '{{"ids": [1, 2]}}'""",
    f"""URL/rpc {JSON} -d '{{"jsonrpc": "2.0", "method": "sum", "params": [1, 2], "id": 1}}'""",
    f"""URL/x {JSON} -d '{{"a": {{"b": {{"c": {{"api_key": "{KEY}"}}}}}}, "data": {{"secret": "{KEY}2", "n": 1}}}}'""",
    f"""URL/graphql {JSON} -d '{json.dumps({"query": QUERY, "variables": {"code": "T1"}, "operationName": "Town"})}'""",
    f"""URL/graphql {JSON} -d '{{"query": "{{ me {{ id }} }}", "variables": null, "operationName": null}}'""",
    f"""-G URL/graphql --data-urlencode 'query={QUERY}' --data-urlencode 'variables={{"code": "T1"}}'""",
    "URL/graphql -H 'Content-Type: application/graphql' -d '{ me { id } }'",
    """-G URL/logs --data-urlencode 'query={job="api"}'""",
    """URL/x -H 'Content-Type: text/plain' -d '{"seen": 1}'""",
    """URL/x -H 'Content-Type: application/vnd.api+json; charset=utf-8' -d '{"data": {"type": "a"}}'""",
    "URL/x -H 'Content-Type: text/csv' --data-binary $'a,b\\n1,2\\n'",
    f"URL/soap -H 'Content-Type: text/xml; charset=utf-8' -H 'SOAPAction: \"urn:post#Track\"' -d '{SOAP}'",
    """URL/_bulk -H 'Content-Type: application/x-ndjson' --data-binary $'{"index": {}}\\n{"a": 1}\\n'""",
    f"URL/soap -H 'Content-Type: application/soap+xml' -d '{SIGNED_SOAP}'",
    """URL/_bulk -H 'Content-Type: application/x-ndjson' --data-binary $'{"a": 1}\\n'""",
    """URL/x -F a=1 -F a=2 -F 'q="x;y"' --form-string 'at=@me' -F 'meta={"n": 1};type=application/json' -F e=""",
    "URL/x -F 'note=a <b>;type=text/html' -F n=1",
    "URL/x -b 'lang=en; n=2' -b 'pref=a%20b'",
    f"URL/x -H 'Cookie: sid={KEY}; theme=dark' -H 'X-Api-Key: {KEY}2'",
    f"URL/x -u me:{KEY} -A 'Shop/1.0' -e http://a.test/ -r 0-99 -H 'X-Empty;' -H 'X-Two: a' -H 'X-Two: b'",
    f"'URL/x?api_key={KEY}&q=1' -d 'client_secret={KEY}2&n=1'",
    "URL/x -H 'Host: shop.test'",
]


@pytest.fixture
def compare(api, call, tmp_path):
    def run(command, files=None, ignored=()):
        command = "curl -sS --noproxy '*' " + command.replace("URL", api.url)
        subprocess.run(["bash", "-c", command], cwd=tmp_path, check=True, capture_output=True, timeout=30)
        tool = only(command)
        outcome = call(examples(tool) | (files or {}), **tool.definition)
        assert not outcome.error, command
        original, imported = api.seen[-2:]
        defaults = {"accept": "*/*", "user-agent": "curl/"}
        ignored = [*ignored, *(name for name, start in defaults.items() if original.headers[name].startswith(start))]
        assert meaning(imported, ignored) == meaning(original, ignored), command
        assert imported.headers["Host"] == original.headers["Host"]

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command(compare, command):
    compare(command)


@pytest.mark.parametrize(
    ("command", "name", "ignored"),
    [
        ("URL/x -F 'photo=@me.bin;type=image/png' -F n=1", "photo", []),
        ("""URL/x --form 'key=@"me.bin"'""", "key", []),
        ("URL/x -H 'Content-Type: image/png' --data-binary @me.bin", "body", []),
        ("URL/x --data-binary @me.bin", "body", []),
        ("URL/x -H 'Content-Type: image/png' -T me.bin", "body", []),
        # cURL names no type here, which HTTP reads as the application/octet-stream that a tool names.
        ("URL/files/ -T me.bin", "body", ["content-type"]),
    ],
)
def test_a_file(compare, tmp_path, command, name, ignored):
    (tmp_path / "me.bin").write_bytes(PICTURE)
    compare(command, {name: {"filename": "me.bin", "content": base64.b64encode(PICTURE).decode()}}, ignored)


TEXTS = ["shoes", "007", "1.10", "20", "-3.5", "true", "null", "", "a b", "a+b", "50%", "a&b=c", "é中😀", "it's", '"q"']
TEXTS += ["a\\b", "x,y", "[1]", "2024-03-01T08:00:00+02:00", "a//b", "/* c */", "#1", "~^*", "1e3", "a\nb"]
NAMES = ["q", "id", "page", "action", "body", "a.b", "filter[x]", "tags[]", "$top", "名字", "Type", "version"]


def random_json(chance, depth=0):
    kind = chance.randrange(4 if depth < 3 else 2)
    if kind == 2:
        return [random_json(chance, depth + 1) for _ in range(chance.randrange(4))]
    if kind == 3:
        return {name: random_json(chance, depth + 1) for name in chance.sample(NAMES, chance.randrange(4))}
    return chance.choice(TEXTS if kind else [None, True, False, 0, 20, -1.5, 2**70])


def random_command(chance):
    def pairs():
        return [(chance.choice(NAMES), chance.choice(TEXTS)) for _ in range(chance.randrange(1, 4))]

    query = "&".join(f"{quote(name)}={quote(text)}" for name, text in pairs())
    words = [f"URL/x?{query}", "-H", f"X-Note: {chance.choice(TEXTS[:7])}", "-X", chance.choice(["POST", "PUT", "GET"])]
    option = chance.choice(["--json", "--json", "--data-urlencode", "--form-string", "--url-query"])
    if option == "--json":
        words += [
            option,
            json.dumps({name: random_json(chance) for name, _ in pairs()}, indent=chance.choice([None, 1])),
        ]
    else:
        for name, text in pairs():
            words += [option, f"{name if option == '--form-string' else quote(name)}={text}"]
    return shlex.join(words)


def test_random_commands(compare):
    chance = random.Random(10)
    for _ in range(60):
        compare(random_command(chance))
