import subprocess
import sys

SCENE = """
import sys, weakref
from coinche.server.runtime.collector import Collector

class Cycle:
    def __init__(self):
        self.itself = self

def after_a_minute(watched, connections=0):
    for _ in range(600):
        collector.tick(connections)
    print(watched() is None)

collector = Collector()
after_a_minute(weakref.ref(Cycle()))
old = weakref.ref(held := Cycle())
collector.tick(0)
del held
after_a_minute(old)
heap = [[] for _ in range(sys.getallocatedblocks())]
after_a_minute(old, connections=len(heap) // 500)
after_a_minute(old)
"""
CROWDED = """
import weakref
from coinche.server.runtime.collector import Collector

class Cycle:
    def __init__(self):
        self.itself = self

def collected(cycles):
    watched = [weakref.ref(Cycle()) for _ in range(cycles)]
    collector.tick(connections=8000)
    return watched[0]() is None

collector = Collector()
print(sum(collected(1) for _ in range(20)), sum(collected(500) for _ in range(20)))
"""


def test_in_a_crowd_one_tick_in_ten_collects_unless_it_finds_much():
    assert subprocess.check_output([sys.executable, "-c", CROWDED], text=True).split() == ["2", "20"]


def test_young_garbage_goes_at_once_and_old_when_the_heap_has_outgrown_the_crowd():
    gone = subprocess.check_output([sys.executable, "-c", SCENE], text=True).split()
    assert gone == ["True", "False", "False", "True"]
