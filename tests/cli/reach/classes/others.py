import flax.linen
import keras
import lightning
import tensorflow as tf

from base import Base, Mixin, Stack


class Far(Base):  # model
    def forward(self, x):
        return x


class Inherits(Mixin, Stack):  # model
    pass


class Dense(tf.keras.layers.Layer):  # model
    def call(self, x):
        return x


class Whole(keras.Model):  # model
    pass


class Stop(keras.callbacks.Callback):
    pass


class Mixer(flax.linen.Module):  # model
    def __call__(self, x):
        return x


class Task(lightning.LightningModule):  # model
    def training_step(self, batch):
        return batch


class Data(lightning.LightningDataModule):
    pass
