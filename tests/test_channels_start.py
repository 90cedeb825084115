"""What keeps a channel from starting, checked in process through Rasa's own loader."""

import asyncio

import pytest
import yaml
from rasa.core.run import configure_app, create_http_input_channels
from rasa.shared.exceptions import RasaException
from sanic import Request, Sanic
from sanic.compat import Header

CALL = {"initial_prompt": "/saluer"}
TWILIO = {**CALL, "language": "fr-FR", "auth_token": "s3cret"}
JAMBONZ = {**CALL, "webhook_secret": "s3cret"}


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setattr(Sanic, "_app_registry", {})

    def start(name, options, **server):
        credentials = tmp_path / "credentials.yml"
        credentials.write_text(yaml.dump({f"rasa_components.{name}": options}))
        return configure_app(create_http_input_channels(None, str(credentials)), **server)

    return start


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("TwilioVoice", None, "it needs `initial_prompt`"),
        ("TwilioVoice", {**CALL, "language": "fr-FR"}, "it needs `auth_token`"),
        ("TwilioVoice", {**TWILIO, "auth_token": "${EMPTY}"}, "it needs `auth_token`"),
        ("TwilioVoice", {**TWILIO, "language": None}, "it needs `language`"),
        ("TwilioVoice", {**TWILIO, "authtoken": "s3cret"}, "`authtoken` is not one of its options"),
        ("TwilioVoice", {**TWILIO, "public_url": "bot.example"}, "`public_url` is the part before"),
        (
            "TwilioVoice",
            {**TWILIO, "public_url": "https://bot.example/webhooks/twilio_voice"},
            "`public_url`",
        ),
        ("Jambonz", CALL, "it needs `webhook_secret`"),
        ("Jambonz", {**JAMBONZ, "webhook_secret": " "}, "it needs `webhook_secret`"),
        ("Jambonz", {**JAMBONZ, "webhook_secret": 1234}, "put it in quotes"),
        ("Jambonz", {**JAMBONZ, "max_silences": 0}, "1 or more"),
        ("Jambonz", {**JAMBONZ, "max_silences": "many"}, "a whole number"),
        ("Jambonz", {**JAMBONZ, "recognizer": "google"}, "a mapping"),
        ("Jambonz", "s3cret", "indented lines"),
        ("ParseRoute", {"token": "s3cret à moi"}, "ASCII with no space"),
        ("ParseRoute", None, "it needs `token`"),
        ("ParseRoute", {"token": "${EMPTY}"}, "it needs `token`"),
    ],
)
def test_a_refusal_names_its_cause_and_no_secret(start, monkeypatch, name, options, cause):
    monkeypatch.setenv("EMPTY", "")
    with pytest.raises(RasaException, match=cause) as refusal:
        start(name, options)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    "server", [{"auth_token": "s3cret"}, {"enable_api": False, "jwt_secret": "s3cret", "jwt_method": "HS256"}]
)
def test_a_guard_that_does_not_reach_the_parse_route_does_not_count(start, server):
    with pytest.raises(RasaException, match="it needs `token`"):
        start("ParseRoute", None, **server)


@pytest.mark.parametrize(
    ("options", "server"),
    [(None, {"jwt_secret": "s3cret", "jwt_method": "HS256"}), ({"token": "s3cret"}, {"enable_api": False})],
)
def test_either_guard_is_enough_for_the_parse_route(start, options, server):
    routes = start("ParseRoute", options, **server).router.routes
    assert "webhooks/slu/parse" in [route.path for route in routes]


@pytest.mark.parametrize(("header", "status"), [("", 401), ("Bearer other", 401), ("Bearer s3cret", 400)])
def test_with_no_jwt_only_the_token_gets_as_far_as_the_body(start, header, status):
    app = start("ParseRoute", {"token": "s3cret"})
    (route,) = (route for route in app.router.routes if route.path == "webhooks/slu/parse")
    request = Request(b"/webhooks/slu/parse", Header(authorization=header), "1.1", "POST", None, app)
    assert asyncio.run(route.handler(request)).status == status


def test_the_options_of_rasas_own_twilio_channel_are_taken(start):
    from rasa.core.channels import TwilioVoiceInput

    rasas = TwilioVoiceInput.from_credentials({})
    (ours,) = start("TwilioVoice", {**TWILIO, **vars(rasas)}).ctx.input_channels
    assert vars(rasas).items() <= vars(ours).items()
    assert ours.url_prefix() == rasas.url_prefix()
    assert "s3cret" not in repr(ours)
