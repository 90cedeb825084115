"""DIET with the same network and loss, and several times less arithmetic. For accuracy, never for timing.

As Rasa ships it, DIET needs hours on MASSIVE's 221 tags.
"""

from typing import Any

import numpy as np
import tensorflow as tf
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.diet_classifier import DIETClassifier
from rasa.shared.nlu.training_data.training_data import TrainingData
from rasa.utils.tensorflow import crf, data_generator, layers

POOL = 16
"""This many of Rasa's balanced batches are dealt again by length, so that little is padding."""


def _forward(inputs: tf.Tensor, state: tf.Tensor, transitions: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    """The CRF's forward pass, as matrix products."""
    weights = tf.exp(transitions)

    def step(alphas: tf.Tensor, emissions: tf.Tensor) -> tf.Tensor:
        top = tf.stop_gradient(tf.reduce_max(alphas, 1, keepdims=True))
        return emissions + top + tf.math.log(tf.exp(alphas - top) @ weights)

    alphas = tf.concat([state[None], tf.scan(step, tf.transpose(inputs, [1, 0, 2]), state)], 0)
    last = tf.maximum(tf.cast(lengths, tf.int32) - 1, 0)
    return tf.gather(tf.transpose(alphas, [1, 0, 2]), last, batch_dims=1)


def _by_length(self: Any, size: int) -> Any:
    data = data_generator.RasaDataGenerator._shuffle_and_balance(self, size)
    lengths = np.array([each.shape[0] for each in data["text"]["sequence"][0]])
    order = np.lexsort((lengths, np.arange(len(lengths)) // (POOL * size)))
    whole = len(order) // size * size
    order[:whole] = np.random.permutation(order[:whole].reshape(-1, size)).ravel()
    return self.model_data._data_for_ids(data, order)


@DefaultV1Recipe.register(
    [DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR],
    is_trainable=True,
)
class QuickDIET(DIETClassifier):
    def train(self, training_data: TrainingData) -> Resource:
        crf.crf_forward = _forward
        data_generator.RasaBatchDataGenerator._shuffle_and_balance = _by_length
        # In training, the best tags feed only the progress bar. Serving is another process, with Viterbi.
        layers.CRF.call = lambda _, logits, lengths: (tf.argmax(logits, 2, tf.int32), logits[:, :, 0])
        return super().train(training_data)
