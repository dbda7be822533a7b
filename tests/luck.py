"""A test gets the same ids, dice and surprises in each run, and others for another SEED."""

import os
from random import Random


class Luck:
    """Each has a stream of its own, so that one more row in a fixture changes no test's dice."""

    def __init__(self, name):
        self.ids, self.dice, self.surprises = Random(), Random(), Random()
        self.seed(name)

    def seed(self, name):
        for number, stream in enumerate((self.ids, self.dice, self.surprises)):
            stream.seed(f"{name} {number} {os.environ.get('SEED', '')}")
