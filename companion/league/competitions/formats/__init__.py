"""Every format that a stage may have. Nothing outside its own module asks which one it is."""

from .double_elimination import DoubleElimination
from .listed import Listed
from .open_league import OpenLeague
from .round_robin import RoundRobin
from .single_elimination import SingleElimination

AnyStage = RoundRobin | Listed | OpenLeague | SingleElimination | DoubleElimination
