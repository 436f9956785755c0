from flask import request
from flask_babel import lazy_gettext
from wtforms import StringField

from toolcrib.auth.kinds import secrets_in
from webapp.imports.service import Options
from webapp.tools.auth_form import AuthFields
from webapp.tools.forms import FileOrTextForm


class ImportForm(FileOrTextForm, AuthFields):
    base_url = StringField(lazy_gettext("Base URL"))
    prefix = StringField(lazy_gettext("Name prefix"))

    def options(self, dry_run: bool) -> Options:
        # The auth fields come filled in but for the secret. Left so, they mean whatever the description holds.
        chosen = {
            "auth": self.auth() if secrets_in(self.auth()) else None,
            "select": None if dry_run else request.form.getlist("select"),
        }
        return Options.read({"base_url": self.base_url.data, "prefix": self.prefix.data, "dry_run": dry_run, **chosen})
