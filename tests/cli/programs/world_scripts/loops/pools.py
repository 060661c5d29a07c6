from concurrent.futures import ThreadPoolExecutor, as_completed
from multiprocessing import Pool

def _tag(path):
    return _labels(open(path, "rb").read())[0]  # bug

if __name__ == "__main__":
    with Pool(4) as pool:
        print(pool.map(_tag, ["a.jpg"]))
    with ThreadPoolExecutor() as threads:
        for future in as_completed([threads.submit(_tag, "b.jpg")]):
            print(future.result())
