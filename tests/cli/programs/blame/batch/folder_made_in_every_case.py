import tempfile
@an.args(n=an.ints(1, 50))
def prepare(n):
    os.mkdir(os.path.join(tempfile.gettempdir(), "work"))
