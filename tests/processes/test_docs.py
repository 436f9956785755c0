"""The README's quick start, the example tools and the documented definition, run as they are written."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.product import BIN, PASSWORD, ROOT, TOOLS, clean_environment

FORECAST = {
    "current": {"temperature_2m": 18.25},
    "current_units": {"temperature_2m": "°C"},
    "daily": {},
    "elevation": 38,
}
PLACE = {"name": "Berlin", "country": "Germany", "latitude": 52.5, "longitude": 13.4}


def pointed_at(api, text):
    return re.sub(r'https://[^/"]+', api.url, text)


def test_the_quick_start(product, user, api, model, tmp_path):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed.")
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/weather.json").write_text(pointed_at(api, (ROOT / "examples/weather.json").read_text()))
    script = re.search(r"(?s)```sh\n(field\(\).*?)```", (ROOT / "README.md").read_text())[1]
    api.will(FORECAST)
    model.will(model.calls(weather={"latitude": 52.5, "longitude": 13.4}), model.obey)
    environment = clean_environment(URL=product.url, EMAIL=user.email, PASSWORD=PASSWORD)
    environment["PATH"] = f"{BIN}:{environment['PATH']}"
    output = subprocess.check_output(["bash", "-e", "-c", script], cwd=tmp_path, env=environment, text=True)
    tested, status, reply, key = output.splitlines()
    assert ("18.25" in tested, status, key[:4]) == (True, "Pending", "tck_")
    assert reply.startswith('The tool said {"now":{"temperature_2m":18.25}')
    assert [dict(seen.query)["timezone"] for seen in api.seen] == ["auto", "auto"]


@pytest.mark.parametrize(
    ("file", "arguments", "target", "reply", "result"),
    [
        (
            "examples/find-place.json",
            {"name": "Berlin"},
            "/v1/search?name=Berlin&count=3",
            {"results": [PLACE | {"id": 1}]},
            [PLACE],
        ),
        ("examples/find-place.json", {"name": "Xyzzy"}, "/v1/search?name=Xyzzy&count=3", {"generationtime_ms": 1}, []),
        (
            "examples/exchange-rates.json",
            {"symbols": ["USD", "CNY"]},
            "/v1/latest?symbols=USD,CNY&base=EUR",
            {"rates": {}},
            {"rates": {}},
        ),
        ("docs/tools.md", {"id": 7}, "/customers/7/orders?state=open", {"code": 0, "data": {"orders": [1]}}, [1]),
    ],
)
def test_an_example_tool(user, api, file, arguments, target, reply, result):
    tool = json.loads(pointed_at(api, re.search(r"(?ms)^\{.*?^\}", (ROOT / file).read_text())[0]))
    api.will(reply)
    report = user.data("POST", TOOLS + "/test", {"tool": tool, "test_params": arguments})
    assert (api.last.target, report["result"]) == (target, result)


def test_every_link_in_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", ROOT / "examples/README.md", *(ROOT / "docs").glob("*.md")]
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], (
                    page.name,
                    path,
                )


def test_the_docs_name_every_setting():
    sources = [
        path
        for package in ("agent_manager", "servicekit", "toolcrib", "webapp")
        for path in (ROOT / package).rglob("*.py")
    ]
    pattern = r'(?:text|words|integer|flag|url|environment\.get)\(\s*"([A-Z_]{6,})"'
    settings = {name for path in sources for name in re.findall(pattern, path.read_text())}
    assert len(settings) > 20
    assert settings <= set(re.findall("[A-Z_]{6,}", (ROOT / "docs/running.md").read_text()))
