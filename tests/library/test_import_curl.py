import pytest

from tests.library.helpers import api_key, refused
from tests.library.importing import BEARER, KEY, arguments, only, read, visible
from tests.library.samples import examples, parts, shown
from toolcrib.errors import Refusal
from toolcrib.tool import Tool, check_definition

SAME_REQUEST = [
    r"""curl 'URL/v1/notes?limit=5' \
  -H 'authorization: Bearer KEY' \
  -H 'content-type: application/json' -H 'sec-fetch-mode: cors' \
  --data-raw $'{"text":"it\'s \u00e9\u0021","n":1}' --compressed""",
    r"""curl 'URL/v1/notes?limit=5' -X POST -H 'Authorization: Bearer KEY' -d $'{"text":"it\'s \xe9\041","n":1}'""",
    """curl --location --request POST 'URL/v1/notes?limit=5' \\ \r
--header 'Authorization: Bearer KEY' \\\r
--data '{\r
    "text": "it'\\''s é!", "n": 1\r
}'""",
    r"""curl ^"URL/v1/notes?limit=5^" ^
  -H ^"authorization: Bearer KEY^" ^
  --data-raw ^"^{^\^"text^\^":^\^"it's ^é^!^\^",^\^"n^\^":1^}^" """,
    r"""curl "URL/v1/notes?limit=5" ^
  -H "Authorization: Bearer KEY" --data-raw "{""text"":""it's é!"",""n"":1}" """,
    r"""```bash
# Make a note
$ curl -sSXPOST --url URL/v1/notes?limit=5 --oauth2-bearer KEY --json "{\"text\":\"it's é!\",\"n\":1}" | jq .
```""",
    """curl URL/v1/notes?limit=5 -H "Authorization: Bearer KEY" -d @- <<'EOF'
{"text": "it's é!", "n": 1}
EOF""",
    r"""curl "URL/v1/notes?limit=5" -H "Authorization: Bearer KEY" """
    r"""--data-binary "^{^\^"text^\^":^\^"it's ^é^!^\^",^\^"n^\^":1^}" --compressed""",
    r"""curl URL/v1/notes?limit=5 -H "Authorization: Bearer KEY" -d "{""text"":""it's é!"",""n"":1}" """,
    r"""curl.exe URL/v1/notes?limit=5 -H 'Authorization: Bearer KEY' -d '{\"text\":\"it''s é!\",\"n\":1}'""",
    r"""curl.exe URL/v1/notes?limit=5 `
  -H "Authorization: Bearer KEY" `
  -d "{`"text`":`"it's é!`",`"n`":1}" """,
    r"""curl URL/v1/notes?limit=5 -H 'Authorization: Bearer KEY' `
  -d @'
{"text": "it's é!", "n": 1}
'@""",
    r"""curl.exe --% URL/v1/notes?limit=5 -H "Authorization: Bearer KEY" -d "{\"text\":\"it's é!\",\"n\":1}" """,
]


@pytest.mark.parametrize("command", SAME_REQUEST)
def test_each_way_to_write_a_command_sends_the_same_request(api, call, command):
    tool = only(command.replace("URL", api.url).replace("KEY", KEY))
    assert tool.name == "post_v1_notes"
    assert examples(tool) == {"limit": 5, "text": "it's é!", "n": 1}
    call({"limit": 2, "text": "a", "n": 1.5}, **tool.definition)
    assert (api.last.method, api.last.target, api.last.json) == ("POST", "/v1/notes?limit=2", {"text": "a", "n": 1.5})
    assert (api.last.headers["Authorization"], api.last.headers["Sec-Fetch-Mode"]) == (f"Bearer {KEY}", None)


@pytest.mark.parametrize(
    "url",
    [r'"URL/x?f^\[a^\]=b^%^20c^&n=1"', r'^"URL/x?f^\[a^\]=b^%^20c^&n=1^"', r"URL/x?f\\[a\\]=b%20c&n=1"],
)
def test_each_way_to_write_a_query(url):
    assert examples(only("curl " + url.replace("URL", "https://a.test"))) == {"f_a": "b c", "n": 1}


@pytest.mark.parametrize(
    ("options", "given", "target", "body"),
    [
        ("-G -d a=1 --data-urlencode 'q=x&y'", {"a": "SW1", "q": "z"}, "/x?a=SW1&q=z", b""),
        ("-G -d a=19.90 -d on=true -d e=", {"a": 19.5, "on": "all", "e": 3}, "/x?a=19.5&on=all&e=3", b""),
        ("-G -d key=shoes -d v=dQw4", {"key": "boots", "v": "b"}, "/x?key=boots&v=b", b""),
        ("-d 'b[]=x' -d c=007", {"b[]": ["y", "z"], "c": "01"}, "/x", b"b%5B%5D=y&b%5B%5D=z&c=01"),
        ("-H 'Content-Type: text/xml' -d '<a b=\"1\"/>'", {"body": "<c/>"}, "/x", b"<c/>"),
        ("-d @note.json", {"body": {"a": 1}}, "/x", b'{"a":1}'),
        ("-d @note.txt -H 'Content-Type: text/plain'", {"body": "hi"}, "/x", b"hi"),
        ("--data-urlencode text@note.txt", {"text": "hi"}, "/x", b"text=hi"),
        ("""-d '{"a": '$COUNT'}'""", {"a": 1}, "/x", b'{"a":1}'),
        ("""--json '{"a": null, "b": [1, "x"]}'""", {"a": [1], "b": [{}]}, "/x", b'{"a":[1],"b":[{}]}'),
        ("""--json '{"q": {"match": 1}}'""", {"q": {"term": "a"}}, "/x", b'{"q":{"term":"a"}}'),
        (
            """--json '{"version": 3, "method": "card"}'""",
            {"version": 4, "method": "b"},
            "/x",
            b'{"version":4,"method":"b"}',
        ),
        ("""-X PATCH --json '{"a": 1, "b": "", "action": "c"}'""", {"a": 2}, "/x", b'{"a":2}'),
        (
            """-X PATCH -H 'Content-Type: application/merge-patch+json' -d '{"a": 1, "b": {"c": "d"}}'""",
            {"a": None, "b": {"c": None}},
            "/x",
            b'{"a":null,"b":{"c":null}}',
        ),
        ("--json $'{}\\n{\"a\": 1}\\n'", {"body": [{}, {"b": 2}]}, "/x", b'{}\n{"b":2}\n'),
    ],
)
def test_other_values_than_the_sample(api, call, options, given, target, body):
    call(given, **only(f"curl {api.url}/x {options}").definition)
    assert (api.last.target, api.last.body) == (target, body)


def test_a_value_is_fixed_or_required():
    tool = only("curl 'https://a.test/x?q=shoes&api-version=2&method=photos.search' -d Action=Add -d Version=1 -d n=1")
    assert list(shown(tool)["properties"]) == shown(tool)["required"] == ["q", "n"]
    assert arguments(tool)["api-version"] == {"type": "integer", "const": 2}


def test_a_member_that_the_example_lacks_is_required(api, call):
    body = '{"user": {"name": "bo", "password": "hunter22"}, "chat": [{"role": "user", "text": "{{question}}"}]}'
    tool = only(f"curl {api.url} --json '{body}'")
    assert examples(tool) == {"user": {"name": "bo"}}
    assert '[{"role":"user","text":"{{question}}"}]' in shown(tool)["properties"]["chat"]["description"]
    with pytest.raises(Refusal, match="password"):
        call({"user": {"name": "bo"}, "chat": []}, **tool.definition)


def test_graphql_variables_have_their_declared_types(api, call):
    query = "query Towns($id: ID!, $near: Float, $first: Int! = 5) { towns(id: $id) { name } }"
    tool = only(f"""curl {api.url} --json '{{"query": "{query}", "variables": {{"id": "T1"}}}}'""")
    [(name, variables)] = shown(tool)["properties"].items()
    assert (name, list(variables["properties"]), variables["required"]) == (
        "variables",
        ["id", "near", "first"],
        ["id"],
    )
    assert query in tool.definition["description"]
    call({"variables": {"id": 7, "near": 1.5}}, **tool.definition)
    assert api.last.json == {"query": query, "variables": {"id": 7, "near": 1.5}}


def test_a_multipart_body_as_a_browser_copies_it(api, call):
    text = '--B\r\nContent-Disposition: form-data; name="a"\r\n\r\né\n2\r\n--B\r\n'
    text += 'Content-Disposition: form-data; name="f"; filename="a.png"\r\nContent-Type: image/png\r\n\r\n\r\n--B--\r\n'
    tool = only(f"curl {api.url} -H 'content-type: multipart/form-data; boundary=B' --data-raw ${text!r}")
    call(examples(tool) | {"f": {"filename": "b", "text": "x"}}, **tool.definition)
    assert parts(api.last) == [("a", None, "text/plain", "é\n2".encode()), ("f", "b", "image/png", b"x")]


def test_a_key_deep_in_json_is_fixed_and_masked(api, call):
    body = '{"query":"{ a }","extensions":{"token":"KEY"}}'.replace("KEY", KEY)
    tool = only(f"curl {api.url} --json '{body}'")
    assert KEY not in repr([Tool.read(tool.definition).definition.to_json(), shown(tool)])
    call(**tool.definition)
    assert api.last.body.decode() == body


def test_a_credential_in_xml_is_fixed_and_masked(api, call):
    xml = f'<a token="{KEY}"><Password Type="t">hu&amp;nter22</Password><Key>photo.png</Key><n>{{{{n}}}}</n></a>'
    tool = only(f"curl {api.url} -H 'Content-Type: text/xml' -d '{xml}'")
    stored = repr(Tool.read(tool.definition).definition.to_json())
    assert KEY not in stored
    assert "nter22" not in stored
    assert (shown(tool)["required"], examples(tool)) == (["Key", "n"], {"Key": "photo.png"})
    call({"Key": "a<b", "n": 2}, **tool.definition)
    assert api.last.body.decode().endswith(xml.replace("photo.png", "a&lt;b").replace("{{n}}", "2"))


def test_xml_with_a_variable_shows_its_shape():
    tool = only("curl https://a.test -H 'Content-Type: text/xml' -d '<a><no>{{no}}</no></a>'")
    assert shown(tool)["properties"]["body"]["description"].endswith("<a><no>{{no}}</no></a>")


def test_entities_in_xml_are_not_expanded():
    entities = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(40))
    xml = f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a>&e40;</a>'
    assert examples(only(f"curl https://a.test -H 'Content-Type: text/xml' -d '{xml}'")) == {"body": xml}


@pytest.mark.parametrize("variable", ["$ORG", "${env:ORG}", "%ORG%", "{{org}}"])
def test_a_header_keeps_the_text_around_its_variable(api, call, variable):
    tool = only(f'curl {api.url} -H "X-Org: org-{variable}"')
    assert "org-{{" in shown(tool)["properties"]["X-Org"]["description"]
    call({"X-Org": "org-7"}, **tool.definition)
    assert api.last.headers["X-Org"] == "org-7"
    with pytest.raises(Refusal):
        call({"X-Org": "7"}, **tool.definition)


def test_a_cookie_with_a_variable_is_an_argument(api, call):
    tool = only(f'curl {api.url} -b "sid={KEY}; lang=en; cart=$CART"')
    assert tool.definition["auth"] == api_key("header", "Cookie", f"sid={KEY}")
    call({"cart": 7}, **tool.definition)
    assert sorted(api.last.headers["Cookie"].split("; ")) == ["cart=7", "lang=en", f"sid={KEY}"]


def test_placeholders_in_the_path_become_arguments(api, call):
    tool = only('curl "$HOST/a/{one}/:two/<three>/${FOUR}/5?flag&one=1.10"', api.url)
    call(examples(tool) | {"path_one": "1", "two": 2, "three": "3", "FOUR": "4"}, **tool.definition)
    assert api.last.target == "/a/1/2/3/4/5?flag&one=1.10"


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("/{a,b}", "several requests"),
        ("/?page=[1-5]", "several requests"),
        (" –H 'a: b'", "dash"),
        (" -Method POST", "Invoke-WebRequest"),
        (" -d a=1 -F b=2", "more than one kind of body"),
        (" -H 'Content-Type: text/xml' -d '<a><b/><password>x</password><b/></a>'", "XML holds a credential"),
        (" -d a=1 -d @more", "from a file"),
    ],
)
def test_an_ambiguous_command_is_skipped_with_its_cause(rest, cause):
    assert cause in read("curl https://a.test" + rest).skipped[0].reason


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("""--json "{'a': 1}" """, "double quotes"),
        ("""--json '{"a": 1, "a": 2}'""", "appears twice"),
        ("""-d '{"a": 1}'""", "sent as application/json"),
        ("-b cookies.txt", "--cookie"),
    ],
)
def test_a_guess_or_a_loss_is_a_warning(options, cause):
    tool = only("curl https://a.test " + options)
    assert cause in tool.warnings[0]


@pytest.mark.parametrize(
    ("command", "auth"),
    [
        ("https://a.test -u me:KEY", {"type": "basic", "username": "me", "password": KEY}),
        ("https://a.test -u KEY:", {"type": "basic", "username": KEY, "password": ""}),
        ("https://me:KEY@a.test", {"type": "basic", "username": "me", "password": KEY}),
        ("https://a.test -H 'Authorization: Basic bWU6cHc='", {"type": "basic", "username": "me", "password": "pw"}),
        ("https://a.test -H 'Authorization: Token KEY'", api_key("header", "Authorization", f"Token {KEY}")),
        ("https://a.test -b a=1 -H 'X-Api-Key: KEY' -d note=KEY", api_key("header", "X-Api-Key", KEY)),
        ("https://a.test -b 'sid=KEY' -d copy=KEY", api_key("header", "Cookie", f"sid={KEY}")),
        ("https://a.test?appid=KEY&q=1", api_key("query", "appid", KEY)),
        ("""https://a.test -d '{"api_key": "KEY", "q": "a"}'""", api_key("body", "api_key", KEY)),
        ("""https://a.test -d '{"user": {"password": "KEY"}, "x": "token=KEY"}'""", {"type": "none"}),
        ("""https://a.test -d '{"a": [{"token": "KEY", "b": "{{b}}"}]}'""", {"type": "none"}),
        ("""https://a.test -d '{"query": "{ login(password: \\"KEY\\") }"}'""", {"type": "none"}),
        ("""https://a.test -H 'X-Key: KEY' -d '{"query": "{ a(b: \\"KEY\\") }"}'""", api_key("header", "X-Key", KEY)),
        ("https://a.test/bot123:KEY/send", {"type": "none"}),
    ],
)
def test_a_credential_goes_to_auth_and_nowhere_visible(command, auth):
    result = read("curl " + command.replace("KEY", KEY))
    assert result.operations[0].definition["auth"] == auth
    assert KEY not in visible(result)


@pytest.mark.parametrize("rest", ["/bot1:KEY/x -I", "/x?key=KEY -T file", "/x -H 'X-Key KEY'", "/x --tlspassword KEY"])
def test_reasons_and_warnings_quote_no_credential(rest):
    assert KEY not in visible(read("curl https://a.test" + rest.replace("KEY", KEY)))


@pytest.mark.parametrize("token", ["$TOKEN", "<your token>", "YOUR_API_KEY", "{token}", "sk-xxxx", "$(login)"])
def test_a_stand_in_is_not_a_credential(token):
    command = f'curl https://a.test -H "Authorization: Bearer {token}"'
    result = read(command)
    assert (result.auth, result.operations[0].definition["auth"]) == ({"type": "bearer"}, {"type": "none"})
    assert "needs a credential" in result.operations[0].warnings[0]
    assert only(command, auth=BEARER).definition["auth"] == BEARER


def test_a_second_credential_is_still_sent(api, call):
    call(**only(f"curl '{api.url}/x?app_id=one&app_secret=two' -H 'X-Api-Key: three'").definition)
    assert (api.last.target, api.last.headers["X-Api-Key"]) == ("/x?app_id=one&app_secret=two", "three")


def test_several_commands_are_several_operations():
    result = read("curl 'https://a.test/x' ;\ncurl https://a.test/x -k --next -I https://a.test/x\ncurl -v")
    assert [(tool.name, len(tool.warnings)) for tool in result.operations] == [
        ("get_x", 0),
        ("get_x_2", 1),
        ("head_x", 0),
    ]
    assert len(result.skipped) == 1


@pytest.mark.parametrize("quoted", ["'a: b", "“a: b”"])
def test_a_broken_quote_is_refused_with_its_place(quoted):
    assert "Line 2, column 4" in refused(read, f"curl https://a.test \\\n-H {quoted}").message


@pytest.mark.parametrize("dollar", ["$", "\\$", "`$"])
def test_a_dollar_sign_that_starts_a_key_is_kept(dollar):
    assert list(arguments(only(f'curl "https://api.test/x?{dollar}top=5&{dollar}skip=1"'))) == ["$top", "$skip"]


def test_a_patch_sends_null(api, call):
    tool = only(f"""curl -X PATCH {api.url}/x --json '{{"due": "today", "to": {{"city": "Oslo"}}, "n": 1}}'""")
    call({"due": None, "to": {"city": None}}, **tool.definition)
    assert api.last.json == {"due": None, "to": {"city": None}}


def test_a_credential_within_a_quoted_url_is_not_shown(api, call):
    referer = f"https://shop.test/?token={KEY}"
    result = read(f"curl {api.url}/x -e '{referer}' -d 'database=postgres://me:{KEY}@db.test/shop'")
    definition = result.operations[0].definition
    assert KEY not in visible(result) + repr(check_definition(definition)[1].to_json())
    call({"database": "other"}, **definition)
    assert api.last.headers["Referer"] == referer
