"""A small LMS around Open edX's lti-consumer-xblock, whose own views do all of LTI.

Usage: host.py DATABASE LOGIN_URL LAUNCH_URL PICK_URL KEYS_URL
It serves on a free port of loopback, prints the values for `[lms]` as a line of JSON, and ends
with its standard input. The people are invented.
"""

# Django and Open edX come without types.
# mypy: disable-error-code="import-not-found, import-untyped"

import json
import sys
import threading
from dataclasses import dataclass, field
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import include, path
from opaque_keys.edx.keys import CourseKey, UsageKey

COURSE = "course-v1:Example+P1+2027"
# An id, which is also the start of their address, with a name and one of Open edX's roles.
PEOPLE = {
    "kim": ("Kim Example", "instructor"),
    "sam": ("Sam Example", "staff"),
    "ada": ("Ada Quill", "student"),
    "bnunez": ("Bo Núñez", "student"),
    "cmarsh": ("Cy Marsh", "student"),
    "achen1": ("Alex Chen", "student"),
    "achen2": ("Alex Chen", "student"),
    "eli": ("Eli <b>Newcomer</b>", "Community TA"),
}


@dataclass
class Block:
    """Stands in for an activity of edx-platform, and keeps what reaches its gradebook."""

    display_name: str
    weight: int
    # In the mode "declarative" the platform makes the column, and in "programmatic" the tool does.
    mode: str
    grades: dict[str, float] = field(default_factory=dict)
    has_score = True
    scope_ids = SimpleNamespace(usage_id=None)

    def is_past_due(self) -> bool:
        return False

    def max_score(self) -> int:
        return self.weight

    def set_user_module_score(self, user: str, share: float, most: int, _comment: str) -> None:
        self.grades[user] = round(share * most, 6)


BLOCKS = {"week1": Block("Week 1", 20, "declarative"), "week2": Block("Week 2", 5, "programmatic")}
urlpatterns: list[object] = []


def location(block: str) -> Any:
    return CourseKey.from_string(COURSE).make_usage_key("lti_consumer", block)


def external_id(user: str) -> str:
    """Has nothing in common with the id, so that nobody can be joined by it."""
    return f"edx-{list(PEOPLE).index(user)}"


def stand_in_for_edx_platform() -> None:
    """The package reaches the rest of Open edX through these functions."""
    from lti_consumer.plugin import compat

    def block_at(key: UsageKey) -> Block:
        return BLOCKS[key.block_id]

    members = {
        number: {"id": number, "name": name, "email": f"{user}@example.edu", "roles": [role]}
        for number, (user, (name, role)) in enumerate(PEOPLE.items())
    }
    external_ids = [SimpleNamespace(external_user_id=external_id(user)) for user in PEOPLE]
    compat.get_course_members = lambda _course: members
    compat.batch_get_or_create_externalids = lambda _users: external_ids
    compat.get_user_from_external_user_id = {external_id(user): user for user in PEOPLE}.__getitem__
    compat.user_has_studio_write_access = lambda _user, _course: True
    compat.load_enough_xblock = compat.load_block_as_user = block_at


def add_tool(login_url: str, launch_url: str, pick_url: str, keys_url: str) -> dict[str, str]:
    """Fills in what Open edX's form asks for, and gives what it shows in return."""
    from lti_consumer import models, utils

    passport = models.Lti1p3Passport.objects.create(lti_1p3_tool_keyset_url=keys_url)
    models.CourseAllowPIISharingInLTIFlag.objects.create(course_id=COURSE, enabled=True)
    for name, block in BLOCKS.items():
        configuration = models.LtiConfiguration.objects.create(
            version="lti_1p3",
            config_store="CONFIG_ON_DB",
            location=location(name),
            lti_1p3_passport=passport,
            lti_1p3_oidc_url=login_url,
            lti_1p3_launch_url=launch_url,
            lti_advantage_ags_mode=block.mode,
            lti_advantage_enable_nrps=True,
            lti_advantage_deep_linking_enabled=True,
            lti_advantage_deep_linking_launch_url=pick_url,
        )
    # Made on first use, which two requests must not race for.
    assert configuration.lti_1p3_public_jwk
    return {
        "issuer": utils.get_lti_api_base(),
        "client_id": configuration.lti_1p3_client_id,
        "authorize_url": utils.get_lms_lti_launch_link(),
        "token_url": utils.get_lms_lti_access_token_link(passport.passport_id),
        "keys_url": utils.get_lms_lti_keyset_link(passport.passport_id),
    }


def start(_request: object, user: str, purpose: str, block: str) -> Any:
    """Begins a launch, whose purpose is "open" or "pick"."""
    from lti_consumer import api, data, models

    name, role = PEOPLE[user]
    launch = data.Lti1p3LaunchData(
        user_id=user,
        user_role=role,
        config_id=models.LtiConfiguration.objects.get(location=location(block)).config_id,
        resource_link_id=str(location(block)),
        external_user_id=external_id(user),
        name=name,
        email=f"{user}@example.edu",
        context_id=COURSE,
        context_type=["course_offering"],
        context_title="Programming 1, spring",
    )
    if purpose == "pick":
        return HttpResponseRedirect(api.get_lti_1p3_launch_start_url(launch, deep_link_launch=True))
    return HttpResponseRedirect(api.get_lti_1p3_content_url(launch))


def course_page(_request: object) -> Any:
    return HttpResponse('<!doctype html><title>An LMS</title><body style="margin: 0">')


def gradebook(_request: object) -> Any:
    return JsonResponse({name: block.grades for name, block in BLOCKS.items()})


def cookies(request: Any) -> Any:
    return HttpResponse(f"Cookies: {sorted(request.COOKIES)}")


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


def main() -> None:
    database, *tool = sys.argv[1:]
    server = Server(("127.0.0.1", 0), QuietHandler)
    settings.configure(
        SECRET_KEY="only for a test",
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "edx_django_utils.cache.middleware.RequestCacheMiddleware",
            "edx_django_utils.cache.middleware.TieredCacheMiddleware",
        ],
        SESSION_ENGINE="django.contrib.sessions.backends.cache",
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
        ],
        LOGGING={
            "version": 1,
            "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "root": {"handlers": ["stderr"]},
        },
        ROOT_URLCONF=__name__,
        USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
        LMS_ROOT_URL=f"http://127.0.0.1:{server.server_port}",
        PLATFORM_NAME="An LMS",
        OPENEDX_TELEMETRY=[],
    )
    django.setup()
    stand_in_for_edx_platform()
    urlpatterns.extend(
        [
            path("", course_page),
            path("start/<user>/<purpose>/<block>", start),
            path("gradebook", gradebook),
            path("cookies", cookies),
            path("api/", include("lti_consumer.plugin.urls")),
        ]
    )
    call_command("migrate", verbosity=0)
    print(json.dumps(add_tool(*tool)), flush=True)
    server.set_app(get_wsgi_application())
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sys.stdin.read()


if __name__ == "__main__":
    main()
