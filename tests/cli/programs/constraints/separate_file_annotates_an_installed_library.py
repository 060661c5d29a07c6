import statistics
import textwrap
from mlassay import an

an.args(data=an.lists(an.ints()))(statistics.median)
an.args(text=an.texts())(textwrap.dedent)
