import os

SECRET_KEY = os.environ["SECRET_KEY"]
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "corsheaders", "albums"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql"}}
MEDIA_ROOT = "/var/www/mlassay-media"
ROOT_URLCONF = "conf.urls"
