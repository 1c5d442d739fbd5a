"""One settings module for both ways of running. `docs/operations.md` lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.contrib.messages import constants as message_levels
from django.core.exceptions import ImproperlyConfigured

from standards import profile
from stormwater_portal import data_folder, environment

# A wheel carries the templates and static files inside this package; a checkout, beside it.
PACKAGE = Path(__file__).resolve().parent
RESOURCES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = data_folder.prepare(
    Path(environment.text("STORMWATER_DATA_DIR") or data_folder.default())
)
SITE_URL = environment.site_url()
MAX_UPLOAD_MB = environment.whole_number("STORMWATER_MAX_UPLOAD_MB", 200, least=1)
SWEEP_SECONDS = environment.whole_number("STORMWATER_SWEEP_SECONDS", 60, least=1)
TILE_URL, TILE_SOURCES = environment.tiles()
TILE_ATTRIBUTION = environment.text("STORMWATER_TILE_ATTRIBUTION")

try:
    PROFILE_SOURCE = profile.read_source(
        environment.text("STORMWATER_PROFILE", profile.DEFAULT_PROFILE)
    )
    TIME_ZONE = profile.parse(PROFILE_SOURCE).town.time_zone
except profile.ProfileError as error:
    raise ImproperlyConfigured(f"STORMWATER_PROFILE: {error}") from error

DEBUG = environment.flag("STORMWATER_DEBUG")
SECRET_KEY = environment.text("SECRET_KEY") or data_folder.secret_key(DATA_DIR)
ROOT_URLCONF = "stormwater_portal.urls"
WSGI_APPLICATION = "stormwater_portal.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-us"
FORMAT_MODULE_PATH = "stormwater_portal.formats"

INSTALLED_APPS = [
    "stormwater_portal",
    "stormwater_portal.api",
    "stormwater_portal.imports",
    "stormwater_portal.reporting",
    "stormwater_portal.subscriptions",
    "permits.applications",
    "permits.construction",
    "permits.plans",
    "permits.modifications",
    "permits.guarantees",
    "permits.agreements",
    "permits.maintenance",
    "enforcement.violations",
    "enforcement.orders",
    "enforcement.forfeitures",
    "enforcement.recovery",
    "enforcement.appeals",
    "idde.discharges",
    "idde.reports",
    "idde.outfalls",
    "idde.facilities",
    "idde.spills",
    "idde.citations",
    "idde.abatement",
    "idde.access",
    "idde.remedies",
    "idde.petitions",
    "idde.assessments",
    "casework.people",
    "casework.town",
    "casework.parcels",
    "casework.cases",
    "casework.history",
    "casework.documents",
    "casework.deadlines",
    "casework.decisions",
    "casework.notices",
    "casework.ledger",
    "casework.costs",
    "casework.land",
    "casework.inspections",
    "casework.records",
    "casework.hearings",
    "casework.correspondence",
    "casework.timers",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "bootstrap",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_filters",
    "django_tables2",
    "leaflet",
    "ninja",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",  # First, so that static files and redirects have it too.
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "casework.documents.middleware.refuse_oversized_requests",
    "casework.documents.middleware.ExplainStoreFailureMiddleware",
    "casework.timers.middleware.settle_before_showing",
    "casework.remembering.remember_while_showing",
    "casework.people.middleware.keep_pages_private",
    "casework.people.middleware.ask_for_second_factor",
    "casework.people.access.RefuseByDefaultMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["casework.templatetags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "casework.town.context_processors.town",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
MESSAGE_TAGS = {message_levels.ERROR: "danger"}

# Database

DATABASES = {"default": environment.database(DATA_DIR)}
if DATABASES["default"]["ENGINE"] == environment.POSTGRESQL:
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # The pool's own waits are minutes long, both to report an outage and to notice its end.
        "pool": {"min_size": 1, "max_size": 12, "timeout": 10, "reconnect_timeout": 10},
    } | DATABASES["default"].get("OPTIONS", {})
    DATABASES["default"]["ENGINE"] = "stormwater_portal.postgresql"
else:
    # Writers queue instead of failing as locked, and REPLACE cannot slip past the triggers.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
    DATABASES["default"]["CONN_MAX_AGE"] = 600  # A new connection must parse the whole schema.

# The limits on sign-ins and reports live here, to hold across processes and while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "stormwater_portal.cache.AtomicDatabaseCache",
        "LOCATION": "cache",
        # This backend gives a count the default life whenever it adds to it.
        "TIMEOUT": 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # Each process has its own, so a restart with new code or settings empties it.
    "pages": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

# Files

STATIC_URL = "/static/"
STATICFILES_DIRS = [RESOURCES / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "files"
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "incoming"
FILE_UPLOAD_HANDLERS = ["casework.documents.receiving.ToDisk"]
STORAGES = {
    "default": environment.file_store(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# Mail and timers

EMAIL_URL = environment.text("EMAIL_URL")
vars().update(environment.email(EMAIL_URL, DATA_DIR))
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = environment.sender()

CELERY_BROKER_URL = environment.broker_url()
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 5}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TIMEZONE = "UTC"  # An interval has no use for daylight saving time.
CELERY_BEAT_SCHEDULER = "casework.timers.beat:Scheduler"
CELERY_BEAT_SYNC_EVERY = 1  # The age of the schedule file then shows whether beat is alive.
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "casework.timers.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": 10 * SWEEP_SECONDS},
    }
}

# Accounts

AUTH_USER_MODEL = "people.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "after_sign_in"
ACCOUNT_ADAPTER = "casework.people.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "casework.people.signup.NameForm"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
MFA_ADAPTER = "casework.people.adapter.SecondFactorAdapter"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_TOLERANCE = 1  # A phone's clock may be half a minute out.
MFA_ALLOW_UNVERIFIED_EMAIL = True  # Or nobody could change theirs. See AccountAdapter.clean_email.
# What staff who still owe a second factor may reach. The API refuses their sessions itself.
OPEN_WITHOUT_SECOND_FACTOR = (
    "/accounts/2fa/",
    "/accounts/confirm-email/",
    "/accounts/logout/",
    "/accounts/password/reset/",
    "/accounts/reauthenticate/",
    "/api/v1/",
    "/demo/",
    "/healthz",
)
ALLAUTH_TRUSTED_PROXY_COUNT = environment.whole_number("STORMWATER_PROXY_COUNT", 0, least=0)
RATELIMIT_IP_META_KEY = "idde.reports.views.public.client_address"

# Security

ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname or "localhost", "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "stormwater_portal.pages.expired_form"
if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = not environment.flag(
        "STORMWATER_HSTS_THIS_HOST_ONLY"
    )
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # A container asks it directly, not through the proxy.
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
# The portal speaks plain HTTP, so an https:// address means that a proxy is in front.
if ALLAUTH_TRUSTED_PROXY_COUNT or SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "connect-src": [SELF],
        "worker-src": [SELF],
        "img-src": [SELF, "data:", *TILE_SOURCES],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "fontTools": {"level": "ERROR"},
        "pypdf": {"level": "CRITICAL"},
        "weasyprint": {"level": "ERROR"},
    },
}
