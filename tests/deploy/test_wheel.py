"""The wheel, built from what an image's build can see, and run where the checkout cannot be imported."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import requests

from tests.support.product import PASSWORD, ROOT, SECRET, Client, csrf_token_in, rpc

pytestmark = pytest.mark.slow("builds and installs a wheel")


def copy_build_context(folder):
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    folder.mkdir()
    for name in [rule[1:] for rule in rules if rule.startswith("!")]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def install_wheel(folder):
    """Returns the new environment's site-packages."""
    source, python = copy_build_context(folder / "source"), folder / "venv/bin/python"
    subprocess.run([sys.executable, "-m", "hatchling", "build", "--target", "wheel"], cwd=source, check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--no-index", "--no-deps", *source.glob("dist/*.whl")], check=True)
    shutil.rmtree(source)
    [packages] = folder.glob("venv/lib/*/site-packages")
    # This lends the dependencies. The .pth file among them that leads to the checkout is not followed.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return packages


def test_an_installed_wheel_runs_the_main_job(new_product, api, model, tmp_path):
    packages, programs = install_wheel(tmp_path), tmp_path / "venv/bin"
    product = new_product(**model.settings)
    paths = product.run(programs / "python", "-c", "import sys; print(*sys.path, sep='\\n')").stdout.splitlines()
    assert (packages in map(Path, paths), ROOT in map(Path, paths)) == (True, False)
    for name in ("agent_manager", "servicekit", "toolcrib", "webapp"):
        files = [path for path in (ROOT / name).rglob("*") if path.is_file() and "__pycache__" not in path.parts]
        assert [path for path in files if not (packages / path.relative_to(ROOT)).exists()] == []
    try:
        product.start(programs / "toolcrib", "serve")
        product.wait_until_up(product.url, product.manager_url)
        with requests.Session() as browser:
            browser.trust_env, browser.headers["Accept-Language"] = False, "zh"
            [link] = re.findall(r"http\S+/setup/\S+", product.output)
            token = csrf_token_in(browser.get(link).text)
            page = browser.post(link, {"csrf_token": token, "email": "admin@example.com", "password": PASSWORD})
            assert (page.url, "工具" in page.text) == (product.url + "/tools", True)
            linked = set(re.findall(r'(?:href|src)="(/[^"]*)"', page.text))
            assert {"/static/site.css", "/agents"} <= linked
            assert "/tools/examples/weather" in page.text
            assert [path for path in linked if not browser.get(product.url + path).ok] == []

        user = Client(product.url, "admin@example.com")
        tool_id = user.add_tool(api, name="t")
        assert rpc(user.add_key(tool_id), "tools/call", name="t").json()["result"]["isError"] is False
        user.add_agent(tool_id)
        assert user.chat({"t": {}}).json()["data"]["reply"] == 'The tool said {"ok":true}'
        assert [seen.headers["X-API-Key"] for seen in api.seen] == [SECRET, SECRET]
    finally:
        product.__exit__()
