import io
from PIL import Image
@an.args(path=an.images(), data=an.images("bytes"), pil=an.images("pil"), array=an.images("array"))
def f(path, data, pil, array):
    Image.open(path).load()
    Image.open(io.BytesIO(data)).load()
    assert isinstance(pil, Image.Image) and array.dtype == np.uint8 and array.ndim == 3
