from django.contrib.auth.models import User
from django.db import models

class Photo(models.Model):
    name = models.CharField(max_length=50)
    picture = models.ImageField()
    owner = models.ForeignKey(User, on_delete=models.CASCADE)
